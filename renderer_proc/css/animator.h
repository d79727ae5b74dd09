#pragma once

#include "renderer_proc/css/computed_style.h"

namespace dom {
class Element;
}

namespace css {

// How animations take part in style. They come after the cascade, and change what it computed.
class Animator {
 public:
  struct Subject {
    dom::Element& element;
    Pseudo pseudo;
    // The style until now, and the one that the cascade has just given. Either may be null.
    const StylePtr& before;
    const StylePtr& base;
    const StylePtr& parent;
    // What @starting-style gives, for one that is about to be shown. Else null.
    StylePtr starting;
  };
  struct Result {
    StylePtr style;
    // The compositor must be told of the element's animations again.
    bool changes_compositor = false;
  };

  virtual ~Animator() = default;

  // May mark elements as dirty, because time has passed.
  virtual void WillUpdateStyle() = 0;
  // Starts and cancels what the new base style calls for, and gives the style with every animation
  // applied. Called only for an element that has, or has had, something to do with animations.
  virtual Result Animate(const Subject& subject) = 0;
  // Such an element has left the document.
  virtual void DidRemove(dom::Element& element) = 0;
};

}  // namespace css
