#include "base/activity.h"

namespace base {

void Activity::WhenIdle(std::function<bool()> attempt) {
  const std::lock_guard lock(mutex_);
  attempt_ = std::move(attempt);
  watched_ = true;
  AttemptIfIdle();
}

void Activity::Release() {
  if (--count_ == 0 && watched_) AttemptIfIdle();
}

void Activity::AttemptIfIdle() {
  const std::lock_guard lock(mutex_);
  if (!attempt_ || !idle()) return;
  // Taken out first, since an attempt may itself hold and release a KeepAlive.
  std::function<bool()> attempt = std::exchange(attempt_, nullptr);
  if (attempt()) {
    watched_ = false;
  } else {
    attempt_ = std::move(attempt);
  }
}

}  // namespace base
