#include "renderer_proc/web/visibility/page_visibility.h"

#include "proto/settings.pb.h"

namespace web {

bool PageVisibility::SetHidden(bool is_hidden) {
  if (is_hidden == this->is_hidden()) return false;
  hidden_since_ = is_hidden ? std::optional(scope_.clock().Now()) : std::nullopt;
  for (const std::function<void()>& observer : observers_) observer();
  return true;
}

// Chromium: a hidden page wakes once a second, on a grid that all pages share, and its chains of
// timers later only once a minute.
base::TimePoint PageVisibility::Throttle(base::TimePoint due, bool is_chained) const {
  using base::Duration;
  const proto::Settings::Background& rules = scope_.settings().background();
  if (!hidden_since_ || rules.timer_period() == 0) return due;
  const bool is_intensive = is_chained && due - *hidden_since_ >= Duration(rules.intensive_after());
  const Duration period(
      std::max(rules.timer_period(), is_intensive ? rules.intensive_period() : 0));
  const Duration into_period = due.time_since_epoch() % period;
  // Timers that share a wake-up keep their order: their period is squeezed into its first moments.
  constexpr int kSqueeze = 10'000;
  return due - into_period + period + into_period / kSqueeze;
}

}  // namespace web
