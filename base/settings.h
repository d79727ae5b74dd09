#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "proto/settings.pb.h"

// Reads proto/settings.proto by reflection, so that a new setting needs no code.
namespace base {

struct SettingHelp {
  std::string name;
  std::string initial;
  std::string values;  // Such as "duration, up to 10s" or "cold, warm, off".
  std::string help;
};
std::vector<SettingHelp> DescribeSettings();

proto::Settings DefaultSettings();

// Sets `name` to `value`, both as a user writes them.
absl::Status ApplySetting(proto::Settings& settings, std::string_view name, std::string_view value);

}  // namespace base
