#include "base/costs.h"

#include <algorithm>

#include "base/launcher.h"
#include "proto/settings.pb.h"

namespace base {

double SlowdownOf(const proto::Settings& settings, std::string_view process_name) {
  const bool is_renderer = process_name == RoleName(RoleKind::kRenderer);
  return is_renderer ? std::max(settings.cpu().slowdown(), 1.0) : 1;
}

Duration MessageCost(const proto::Settings& settings, size_t bytes) {
  const auto kib = static_cast<int64_t>(bytes >> 10);
  return Duration(settings.cost().message() + kib * settings.cost().message_kib());
}

}  // namespace base
