#include "renderer_proc/animation/events.h"

#include "renderer_proc/animation/animation.h"
#include "renderer_proc/animation/timeline.h"
#include "renderer_proc/css/values/keyword_names.h"
#include "renderer_proc/dom/element.h"
#include "script/bindings.h"

namespace animation {
namespace {

class AnimationPlaybackEvent : public web::Event {
 public:
  static const script::Interface<AnimationPlaybackEvent> kInterface;
  struct Init : web::EventInit {
    script::Nullable<double> current_time;
    script::Nullable<double> timeline_time;
    void ReadFrom(const script::Dictionary& options) {
      web::EventInit::ReadFrom(options);
      options.Read("currentTime", current_time);
      options.Read("timelineTime", timeline_time);
    }
  };
  AnimationPlaybackEvent(std::string type, const Init& init)
      : Event(std::move(type), init), init_(init) {}

 private:
  Init init_;
};

const script::Interface<AnimationPlaybackEvent> AnimationPlaybackEvent::kInterface(
    "AnimationPlaybackEvent", &web::Event::kInterface, [](script::Members& members) {
      using Self = AnimationPlaybackEvent;
      members.Constructor<Self, std::string, Init>();
      members.Attribute("currentTime", [](Self& self) { return self.init_.current_time; });
      members.Attribute("timelineTime", [](Self& self) { return self.init_.timeline_time; });
    });

// TransitionEvent and AnimationEvent differ only in what they call the name.
template <bool kIsTransition>
class CssEvent : public web::Event {
 public:
  static const script::Interface<CssEvent> kInterface;
  static constexpr const char* kNameMember = kIsTransition ? "propertyName" : "animationName";

  struct Init : web::EventInit {
    std::string name;
    double elapsed_seconds = 0;
    std::string pseudo;
    void ReadFrom(const script::Dictionary& options) {
      web::EventInit::ReadFrom(options);
      options.Read("elapsedTime", elapsed_seconds);
      options.Read(kNameMember, name);
      options.Read("pseudoElement", pseudo);
    }
  };
  CssEvent(std::string type, const Init& init) : Event(std::move(type), init), init_(init) {}

  static web::Event& Make(const std::string& type, const std::string& name, double elapsed_ms,
                          css::Pseudo pseudo) {
    return script::New<CssEvent>(
        type, Init{{.bubbles = true, .cancelable = true},
                   name,
                   elapsed_ms / 1000,
                   pseudo == css::Pseudo::kNone ? "" : "::" + css::NameOf(pseudo)});
  }

 private:
  Init init_;
};

template <bool kIsTransition>
const script::Interface<CssEvent<kIsTransition>> CssEvent<kIsTransition>::kInterface(
    kIsTransition ? "TransitionEvent" : "AnimationEvent", &web::Event::kInterface,
    [](script::Members& members) {
      members.Constructor<CssEvent, std::string, Init>();
      members.Attribute(kNameMember, [](CssEvent& self) { return self.init_.name; });
      members.Attribute("elapsedTime", [](CssEvent& self) { return self.init_.elapsed_seconds; });
      members.Attribute("pseudoElement", [](CssEvent& self) { return self.init_.pseudo; });
    });

}  // namespace

// Chromium: there is no event for a listener that is added later.
void QueuePlaybackEvent(Animation& animation, const char* type) {
  if (!animation.HasListener(type)) return;
  AnimationPlaybackEvent::Init init{.timeline_time = animation.timeline().Now()};
  if (const std::optional<double> time = animation.CurrentTime()) init.current_time = *time;
  animation.timeline().QueueEvent(animation, script::New<AnimationPlaybackEvent>(type, init));
}

void QueueCssEvent(Animation& animation, const std::string& type, const std::string& name,
                   double elapsed_ms) {
  const KeyframeEffect& effect = animation.effect();
  const auto make = animation.kind() == Animation::Kind::kTransition ? CssEvent<true>::Make
                                                                     : CssEvent<false>::Make;
  animation.timeline().QueueEvent(*effect.target(), make(type, name, elapsed_ms, effect.pseudo()));
}

void ExposeEvents() {
  script::Expose(AnimationPlaybackEvent::kInterface, CssEvent<true>::kInterface,
                 CssEvent<false>::kInterface);
}

}  // namespace animation
