#include "renderer_proc/animation/compositor_animation.h"

#include <algorithm>
#include <cmath>

#include "renderer_proc/animation/effect_stack.h"
#include "renderer_proc/animation/interpolate.h"
#include "renderer_proc/animation/timeline.h"
#include "renderer_proc/dom/window.h"

namespace animation {
namespace {

// One animation, as it was when the main thread last changed it.
struct Snapshot {
  Timing timing;
  Tracks tracks;
  double playback_rate;
  // On the timeline. Without one, the animation stands at `current_time`.
  std::optional<double> start_time;
  std::optional<double> current_time;
};

class Snapshots : public CompositorAnimation {
 public:
  Snapshots(css::StylePtr base, base::TimePoint time_origin)
      : base_(std::move(base)), time_origin_(time_origin), end_(time_origin) {}

  void Add(const Animation& animation) {
    const KeyframeEffect& effect = animation.effect();
    snapshots_.push_back({effect.timing(), effect.shared_tracks(), animation.playback_rate(),
                          animation.IsMoving() ? animation.start_time() : std::nullopt,
                          animation.CurrentTime()});
    for (const Track& track : effect.tracks()) {
      if (IsComposited(track.property))
        (track.property == css::PropertyId::kOpacity ? opacity_ : transform_) = true;
    }
    if (animation.IsMoving()) end_ = std::max(end_, EndOf(snapshots_.back()));
  }

  bool animates_transform() const override { return transform_; }
  bool animates_opacity() const override { return opacity_; }
  css::Matrix TransformAt(base::TimePoint time, float width, float height) const override {
    return StyleAt(time, false).TransformMatrix(width, height);
  }
  float OpacityAt(base::TimePoint time) const override { return StyleAt(time, true).opacity(); }
  base::TimePoint end() const override { return end_; }

 private:
  base::TimePoint EndOf(const Snapshot& each) const {
    constexpr base::Duration kAsGoodAsNever = std::chrono::years(1);
    const double end = each.start_time.value_or(0) +
                       (each.playback_rate > 0 ? each.timing.EndTime() / each.playback_rate : 0);
    return end < base::ToMilliseconds(kAsGoodAsNever)
               ? time_origin_ + base::FromMilliseconds(std::max(end, 0.0))
               : base::kNever;
  }

  css::ComputedStyle StyleAt(base::TimePoint time, bool of_opacity) const {
    css::ComputedStyle style = *base_;
    const double now = base::ToMilliseconds(time - time_origin_);
    for (const Snapshot& each : snapshots_) {
      // A frame that began before the animation did shows its start.
      const std::optional<double> local =
          each.start_time ? std::max((now - *each.start_time) * each.playback_rate, 0.0)
                          : each.current_time;
      const std::optional<double> progress =
          SampleAt(each.timing, local, each.playback_rate).progress;
      for (const Track& track : *each.tracks) {
        const bool is_wanted = IsComposited(track.property) &&
                               (track.property == css::PropertyId::kOpacity) == of_opacity;
        if (progress && is_wanted) track.Apply(*progress, style);
      }
    }
    return style;
  }

  css::StylePtr base_;
  base::TimePoint time_origin_;
  base::TimePoint end_;
  std::vector<Snapshot> snapshots_;
  bool transform_ = false;
  bool opacity_ = false;
};

}  // namespace

std::shared_ptr<const CompositorAnimation> MakeCompositorAnimation(
    const css::StylePtr& base, const std::vector<Animation*>& animations) {
  std::shared_ptr<Snapshots> made;
  for (const Animation* each : animations) {
    if (std::ranges::none_of(each->effect().tracks(), IsComposited, &Track::property)) continue;
    if (!made) made = std::make_shared<Snapshots>(base, each->timeline().window().time_origin());
    made->Add(*each);
  }
  return made;
}

std::shared_ptr<const CompositorAnimation> CompositorAnimationOf(const dom::Element& element) {
  EffectStack* stack = EffectStack::Find(element, css::Pseudo::kNone);
  return stack ? stack->ForCompositor() : nullptr;
}

}  // namespace animation
