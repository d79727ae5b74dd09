#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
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

// The settings of a run: the defaults, the costs of its profile, and each NAME=VALUE on top.
absl::StatusOr<proto::Settings> MakeSettings(std::span<const std::string_view> assignments,
                                             bool virtual_clock);

// The lines of a file of NAME=VALUE, without comments and empty ones.
std::vector<std::string_view> SettingLines(std::string_view text);

// Applies each NAME=VALUE.
absl::Status Assign(proto::Settings& settings, std::span<const std::string_view> assignments);

// Sets `name` to `value`, both as a user writes them.
absl::Status ApplySetting(proto::Settings& settings, std::string_view name, std::string_view value);

}  // namespace base
