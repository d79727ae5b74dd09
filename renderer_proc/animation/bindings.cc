// What script sees of effects, animations and the timeline.

#include "script/bindings.h"

#include <array>
#include <cmath>

#include "base/strings.h"
#include "renderer_proc/animation/css_owned.h"
#include "renderer_proc/animation/read_options.h"
#include "renderer_proc/animation/timeline.h"
#include "renderer_proc/css/cssom/resolved_values.h"
#include "renderer_proc/css/cssom/style_declaration.h"
#include "renderer_proc/css/properties/serialize_computed.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/values/keyword_names.h"
#include "renderer_proc/dom/window.h"

namespace animation {
namespace {

using script::Members;
using script::Value;

double Finite(double number) {
  if (!std::isfinite(number)) throw script::TypeError("The provided double value is non-finite.");
  return number;
}

Value DescribeTiming(KeyframeEffect& effect) {
  const Timing& timing = effect.timing();
  Value object = Value::NewObject();
  object.Set("delay", timing.delay);
  object.Set("direction", css::NameOf(timing.direction));
  object.Set("duration", timing.duration);
  object.Set("easing", css::Serialize(timing.easing));
  object.Set("endDelay", timing.end_delay);
  object.Set("fill", css::NameOf(timing.fill));
  object.Set("iterationStart", timing.iteration_start);
  object.Set("iterations", timing.iterations);
  return object;
}

Value DescribeComputedTiming(KeyframeEffect& effect) {
  const Sample sample = effect.SampleNow();
  Value object = DescribeTiming(effect);
  object.Set("activeDuration", effect.timing().ActiveDuration());
  object.Set("currentIteration", sample.progress ? std::optional(sample.iteration) : std::nullopt);
  object.Set("endTime", effect.timing().EndTime());
  object.Set("localTime", effect.animation() ? effect.animation()->CurrentTime() : std::nullopt);
  object.Set("progress", sample.progress);
  return object;
}

// Simplified: every offset is given, and a shorthand appears as its longhands.
std::vector<Value> DescribeKeyframes(KeyframeEffect& effect) {
  std::vector<Value> objects;
  for (const Keyframe& keyframe : effect.keyframes()) {
    const Value& object = objects.emplace_back(Value::NewObject());
    object.Set("offset", keyframe.offset);
    object.Set("easing", css::Serialize(keyframe.easing));
    object.Set("composite", "auto");
    for (const css::Declaration& each : keyframe.declarations->declarations()) {
      if (each.id == css::PropertyId::kCustom) continue;
      object.Set(css::DashesToCamelCase(css::NameOf(each.id)), css::Serialize(each.value));
    }
    object.Set("computedOffset", keyframe.offset);
  }
  return objects;
}

// Simplified: it writes the resolved values, with every animation of the element applied.
void CommitStyles(Animation& animation) {
  dom::Element* target = animation.effect().target();
  if (!target) return;
  if (target->IsInActiveDocument()) css::UpdateStyle(target->document(), "commitStyles");
  const css::StylePtr style = css::StyleOf(*target);
  if (!style || animation.effect().pseudo() != css::Pseudo::kNone) {
    throw script::DomException("InvalidStateError", "Target element is not rendered.");
  }
  for (const Track& track : animation.effect().tracks()) {
    const css::PropertyId id = track.property;
    css::InlineStyleOf(*target).SetValue(
        {id},
        id == css::PropertyId::kTransform
            ? css::ResolvedValues(*target, css::Pseudo::kNone).Get({id})
            : css::SerializeComputed(id, *style),
        false);
  }
}

// Style may have a change in store for an animation that it owns.
Animation& Fresh(Animation& animation) {
  if (animation.kind() != Animation::Kind::kScript)
    css::UpdateStyle(animation.timeline().window().document(), "playState");
  return animation;
}

void DeclareState(Members& members) {
  members.Attribute(
      "id", [](Animation& self) { return self.id; },
      [](Animation& self, std::string id) { self.id = std::move(id); });
  members.Attribute("effect", &Animation::effect);
  members.Attribute("timeline", &Animation::timeline);
  members.Attribute("startTime", &Animation::start_time,
                    [](Animation& self, const script::Nullable<double>& time) {
                      self.SetStartTime(time ? std::optional(Finite(*time)) : std::nullopt);
                    });
  members.Attribute(
      "currentTime", &Animation::CurrentTime,
      [](Animation& self, const script::Nullable<double>& time) {
        if (time) return self.SetCurrentTime(Finite(*time));
        if (self.CurrentTime())
          throw script::TypeError("currentTime may not be changed from resolved to unresolved");
      });
  const auto set_rate = [](Animation& self, double rate) { self.SetPlaybackRate(Finite(rate)); };
  members.Attribute("playbackRate", &Animation::ShownPlaybackRate, set_rate);
  members.Method("updatePlaybackRate", set_rate);
  members.Attribute("playState", [](Animation& self) {
    return std::array{"idle", "running", "paused",
                      "finished"}[static_cast<size_t>(Fresh(self).State())];
  });
  members.Attribute("replaceState", [](Animation& self) {
    return std::array{"active", "removed", "persisted"}[static_cast<size_t>(self.replace_state())];
  });
  members.Attribute("pending", &Animation::is_pending);
  members.Attribute("ready", &Animation::Ready);
  members.Attribute("finished", &Animation::Finished);
}

void DeclareAnimation(Members& members) {
  members.Constructor([](const std::optional<KeyframeEffect*>& given) -> Animation& {
    KeyframeEffect* effect = given.value_or(nullptr);
    if (effect && effect->animation()) {
      throw script::DomException("NotSupportedError",
                                 "browsersim cannot move an effect to another animation.");
    }
    if (!effect) effect = &script::New<KeyframeEffect>(nullptr, css::Pseudo::kNone, Timing());
    return script::New<Animation>(dom::Window::Current().Get<Timeline>(), *effect);
  });
  DeclareState(members);
  web::DeclareEventHandlers(members, {"finish", "cancel", "remove"});
  members.Method("play", [](Animation& self) { self.Play(); });
  members.Method("pause", &Animation::Pause);
  members.Method("finish", &Animation::Finish);
  members.Method("cancel", &Animation::Cancel);
  members.Method("reverse", &Animation::Reverse);
  members.Method("persist", &Animation::Persist);
  members.Method("commitStyles", CommitStyles);
}

}  // namespace

KeyframeEffect& KeyframeEffect::FromScript(dom::Element* target, const Value& keyframes,
                                           const std::optional<Value>& options) {
  const Value given = options.value_or(Value());
  const Timing timing = ReadTiming(given);
  const Value name = given.is_object() ? given.Get("pseudoElement") : Value();
  const std::string text = name.is_nullish() ? "::none" : name.As<std::string>();
  const auto pseudo =
      text.starts_with(':') ? css::FindKeyword<css::Pseudo>(base::Trim(text, ":")) : std::nullopt;
  if (!pseudo)
    throw script::DomException("SyntaxError",
                               "A valid pseudo-selector must be null or start with ::.");
  auto& effect = script::New<KeyframeEffect>(target, *pseudo, timing);
  effect.SetKeyframes(ReadKeyframes(keyframes));
  return effect;
}

const script::Interface<KeyframeEffect> KeyframeEffect::kAnimationEffectInterface(
    "AnimationEffect", nullptr, [](Members& members) {
      members.Method("getTiming", DescribeTiming);
      members.Method("getComputedTiming", DescribeComputedTiming);
      members.Method("updateTiming", [](KeyframeEffect& self, const std::optional<Value>& options) {
        self.SetTiming(ReadTiming(options.value_or(Value()), self.timing()));
      });
    });

const script::Interface<KeyframeEffect> KeyframeEffect::kInterface(
    "KeyframeEffect", &kAnimationEffectInterface, [](Members& members) {
      members.Constructor(&KeyframeEffect::FromScript);
      members.Attribute("target", &KeyframeEffect::target);
      members.Attribute("pseudoElement", [](KeyframeEffect& self) {
        return self.pseudo() == css::Pseudo::kNone
                   ? std::nullopt
                   : std::optional("::" + css::NameOf(self.pseudo()));
      });
      members.Method("getKeyframes", DescribeKeyframes);
      members.Method("setKeyframes", [](KeyframeEffect& self, const Value& keyframes) {
        self.SetKeyframes(ReadKeyframes(keyframes));
        if (self.animation()) self.animation()->DidChangeEffect();
      });
    });

const script::Interface<Animation> Animation::kInterface("Animation", &web::EventTarget::kInterface,
                                                         DeclareAnimation);

const script::Interface<CssTransition> CssTransition::kInterface(
    "CSSTransition", &Animation::kInterface, [](Members& members) {
      members.Attribute("transitionProperty", [](CssTransition& self) { return self.name(); });
    });

const script::Interface<CssAnimation> CssAnimation::kInterface(
    "CSSAnimation", &Animation::kInterface, [](Members& members) {
      members.Attribute("animationName", [](CssAnimation& self) { return self.name(); });
    });

const script::Interface<Timeline> Timeline::kInterface("DocumentTimeline", nullptr,
                                                       [](Members& members) {
                                                         members.Attribute("currentTime",
                                                                           &Timeline::Now);
                                                       });

}  // namespace animation
