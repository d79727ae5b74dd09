#include "base/settings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/check.h"
#include "base/strings.h"
#include "base/units.h"

namespace base {
namespace {

using Field = google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// A value of any setting: a quantity, or the number of an enum value or of a bool. It holds every
// int64 exactly.
using Number = long double;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view kChromiumCosts =
#include "proto/costs/chromium.inc"
    ;
constexpr std::string_view kNativeCosts =
#include "proto/costs/native.inc"
    ;

// One field of one of the groups in proto::Settings.
class Setting {
 public:
  Setting(const Field& group, const Field& field)
      : group_(&group), field_(&field), about_(&field.options().GetExtension(proto::about)) {}

  std::string name() const { return StrCat(group_->name(), ".", field_->name()); }
  const proto::About& about() const { return *about_; }

  std::string DescribeValues() const {
    if (const auto words = Words(); !words.empty()) return absl::StrJoin(words, " | ");
    const std::string& min = about_->min();
    const std::string& max = about_->max();
    if (min.empty() && max.empty()) return KindOfNumber();
    if (max.empty()) return StrCat(KindOfNumber(), " from ", min);
    if (min.empty()) return StrCat(KindOfNumber(), " up to ", max);
    return StrCat(KindOfNumber(), " from ", min, " to ", max);
  }

  absl::Status Apply(proto::Settings& settings, std::string_view text) const {
    const std::optional<Number> value = Parse(text);
    if (!value || *value < Parse(about_->min()).value_or(0) ||
        *value > Parse(about_->max()).value_or(std::numeric_limits<Number>::max())) {
      return absl::InvalidArgumentError(StrCat("\"", text, "\" is not a value of ", name(),
                                               ", which takes ", Words().empty() ? "a " : "",
                                               DescribeValues(), Example()));
    }
    Store(*proto::Settings::GetReflection()->MutableMessage(&settings, group_), *value);
    return absl::OkStatus();
  }

 private:
  // The values of a bool or an enum, in their order.
  std::vector<std::string> Words() const {
    if (field_->cpp_type() == Field::CPPTYPE_BOOL) return {"false", "true"};
    std::vector<std::string> words;
    for (int i = 0; field_->enum_type() && i < field_->enum_type()->value_count(); ++i) {
      const std::string& constant = field_->enum_type()->value(i)->name();
      std::string word = ToLower(constant.substr(field_->enum_type()->name().size() + 1));
      std::ranges::replace(word, '_', '-');
      words.push_back(std::move(word));
    }
    return words;
  }

  const char* KindOfNumber() const {
    if (about_->unit() == proto::About::DURATION) return "duration";
    if (about_->unit() == proto::About::SIZE) return "size";
    return field_->cpp_type() == Field::CPPTYPE_DOUBLE ? "number" : "whole number";
  }

  const char* Example() const {
    if (about_->unit() == proto::About::DURATION) return ", with a unit (ns, us, ms, s, m, h)";
    if (about_->unit() == proto::About::SIZE) return ", with a unit (B, kB, KiB, MB, MiB, GB, GiB)";
    return "";
  }

  std::optional<Number> Parse(std::string_view text) const {
    if (const auto words = Words(); !words.empty()) {
      const auto word = std::ranges::find(words, ToLower(text));
      if (word == words.end()) return std::nullopt;
      return word - words.begin();
    }
    if (about_->unit() == proto::About::SIZE) return ParseSize(text);
    if (about_->unit() == proto::About::DURATION) {
      const std::optional<Duration> duration = ParseDuration(text);
      if (!duration) return std::nullopt;
      return duration->count();
    }
    if (field_->cpp_type() == Field::CPPTYPE_DOUBLE) {
      double number = 0;
      if (!absl::SimpleAtod(ToAbsl(text), &number) || !std::isfinite(number)) return std::nullopt;
      return number;
    }
    int32_t whole = 0;
    if (!absl::SimpleAtoi(ToAbsl(text), &whole)) return std::nullopt;
    return whole;
  }

  void Store(Message& group, Number value) const {
    const google::protobuf::Reflection& access = *group.GetReflection();
    switch (field_->cpp_type()) {
      case Field::CPPTYPE_BOOL:
        return access.SetBool(&group, field_, value != 0);
      case Field::CPPTYPE_ENUM:
        return access.SetEnum(&group, field_, field_->enum_type()->value(static_cast<int>(value)));
      case Field::CPPTYPE_INT32:
        return access.SetInt32(&group, field_, static_cast<int32_t>(value));
      case Field::CPPTYPE_INT64:
        return access.SetInt64(&group, field_, static_cast<int64_t>(value));
      default:
        return access.SetDouble(&group, field_, static_cast<double>(value));
    }
  }

  const Field* group_;
  const Field* field_;
  const proto::About* about_;
};

std::vector<Setting> AllSettings() {
  std::vector<Setting> settings;
  const google::protobuf::Descriptor& groups = *proto::Settings::descriptor();
  for (int g = 0; g < groups.field_count(); ++g) {
    const Field& group = *groups.field(g);
    for (int f = 0; f < group.message_type()->field_count(); ++f) {
      settings.emplace_back(group, *group.message_type()->field(f));
    }
  }
  return settings;
}

std::string InitialOf(const Setting& setting) {
  const std::string start = setting.name() + "=";
  static const std::vector<std::string_view> kCosts = SettingLines(kChromiumCosts);
  for (const std::string_view line : kCosts) {
    if (line.starts_with(start)) return std::string(line.substr(start.size()));
  }
  return setting.about().initial();
}

}  // namespace

absl::Status Assign(proto::Settings& settings, std::span<const std::string_view> assignments) {
  for (const std::string_view assignment : assignments) {
    const size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      return absl::InvalidArgumentError(StrCat("\"", assignment, "\" is not NAME=VALUE"));
    }
    absl::Status status = ApplySetting(settings, Trim(assignment.substr(0, equals)),
                                       Trim(assignment.substr(equals + 1)));
    if (!status.ok()) return status;
  }
  return absl::OkStatus();
}

std::vector<std::string_view> SettingLines(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  std::vector<std::string_view> lines;
  for (const absl::string_view line : absl::StrSplit(ToAbsl(text), absl::ByAnyChar("\r\n"))) {
    lines.push_back(Trim(FromAbsl(line.substr(0, line.find('#')))));
  }
  std::erase(lines, "");
  return lines;
}

std::vector<SettingHelp> DescribeSettings() {
  std::vector<SettingHelp> descriptions;
  for (const Setting& setting : AllSettings()) {
    descriptions.push_back({.name = setting.name(),
                            .initial = InitialOf(setting),
                            .values = setting.DescribeValues(),
                            .help = setting.about().help()});
  }
  return descriptions;
}

proto::Settings DefaultSettings() {
  proto::Settings settings;
  for (const Setting& setting : AllSettings()) {
    Check(setting.Apply(settings, InitialOf(setting)).ok(), "a setting's default is valid");
  }
  return settings;
}

absl::StatusOr<proto::Settings> MakeSettings(std::span<const std::string_view> assignments,
                                             bool virtual_clock) {
  using Cost = proto::Settings::Cost;
  proto::Settings settings = DefaultSettings();
  Cost& cost = *settings.mutable_cost();
  if (!virtual_clock) cost.set_profile(Cost::PROFILE_NATIVE);
  if (absl::Status status = Assign(settings, assignments); !status.ok()) return status;
  if (cost.profile() == Cost::PROFILE_CHROMIUM) return settings;

  // On the real clock, work takes what it takes us with no help.
  cost.Clear();
  cost.set_profile(Cost::PROFILE_NATIVE);
  Check(!virtual_clock || Assign(settings, SettingLines(kNativeCosts)).ok(), "a profile is valid");
  Assign(settings, assignments).IgnoreError();
  return settings;
}

absl::Status ApplySetting(proto::Settings& settings, std::string_view name,
                          std::string_view value) {
  std::vector<std::string> names;
  for (const Setting& setting : AllSettings()) {
    names.push_back(setting.name());
    if (names.back() == name) return setting.Apply(settings, value);
  }
  const std::string suggestion = SuggestNearest(name, names);
  return absl::InvalidArgumentError(
      StrCat("there is no setting \"", name, "\"",
             suggestion.empty() ? "; `browsersim settings` lists them" : suggestion));
}

}  // namespace base
