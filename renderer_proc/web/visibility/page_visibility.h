#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "renderer_proc/web/core/global_scope.h"

namespace web {

// Whether the page is in the front tab of a window that is on the screen. A worker always counts
// as visible. Get it with GlobalScope::Get.
class PageVisibility : public script::Object {
 public:
  explicit PageVisibility(GlobalScope& scope) : scope_(scope) {}

  bool is_hidden() const { return hidden_since_.has_value(); }
  // Returns whether that is a change, and then tells the observers.
  bool SetHidden(bool is_hidden);
  void AddObserver(std::function<void()> observer) { observers_.push_back(std::move(observer)); }

  // When a timer that is due at `due` may wake the page. `is_chained` is for one that is deep in a
  // chain of timers, as an interval soon is.
  base::TimePoint Throttle(base::TimePoint due, bool is_chained) const;

 private:
  GlobalScope& scope_;
  std::optional<base::TimePoint> hidden_since_;
  std::vector<std::function<void()>> observers_;
};

}  // namespace web
