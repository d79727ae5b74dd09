#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "renderer_proc/layout/box.h"
#include "renderer_proc/layout/caret.h"
#include "script/object.h"

namespace base {
class GuiLane;
}
namespace dom {
class Document;
}
namespace web {
class GlobalScope;
}

namespace layout {

class Scrollers;
class TreeBuilder;

// The boxes of the page's document, kept in step with its nodes and styles.
class LayoutTree : public script::Object {
 public:
  // The calling thread's page's.
  static LayoutTree& Current();

  explicit LayoutTree(web::GlobalScope& scope);
  ~LayoutTree() override;

  // Brings style and then layout up to date, each in a GUI lane of its own, and takes no lane if
  // there is nothing to do. If script forced it, `forced_by` names the member, as "offsetWidth".
  void Update(std::string_view forced_by = {});
  bool NeedsUpdate() const;

  dom::Document& document() const { return document_; }
  Box& viewport() const { return *viewport_; }
  // Null if it has none. Only an element's or a text's principal box, never an anonymous one.
  Box* BoxOf(const dom::Node& node) const;
  Box* BoxOf(const dom::Element& element, css::Pseudo pseudo) const;

  // Changes whenever what is drawn may have.
  uint64_t version() const { return version_; }
  // The same, but not for a scroll offset or the value of a transform or an opacity.
  uint64_t content_version() const { return content_version_; }

  // Called at each change of version().
  void set_did_invalidate(std::function<void()> hook) { did_invalidate_ = std::move(hook); }

  // Null if that scroller has gone.
  Box* FindScroller(int id) const;
  // Rounds the offset and keeps it within the box's range. Layout must be up to date.
  void SetScrollOffset(Box& box, Point offset);
  // The ids of the scrollers that have moved since the last call, in the order that they did.
  std::vector<int> TakeMovedScrollers();
  bool HasMovedScrollers() const;

  // For what the document does not report: a control's value, or the size of an image or a canvas.
  void ContentDidChange(dom::Element& element);

 private:
  class Watcher;

  void DidChange(bool content);
  void LayOut(const base::GuiLane& lane);
  void UpdateViewportStyle();
  void RevealCaret();

  web::GlobalScope& scope_;
  dom::Document& document_;
  std::unique_ptr<Box> viewport_;
  std::unique_ptr<Scrollers> scrollers_;
  std::unique_ptr<TreeBuilder> builder_;
  std::unique_ptr<Watcher> watcher_;
  std::function<void()> did_invalidate_;
  script::Weak<dom::Element> edited_control_;
  uint64_t version_ = 1;
  uint64_t content_version_ = 1;
};

}  // namespace layout
