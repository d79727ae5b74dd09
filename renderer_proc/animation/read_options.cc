#include "renderer_proc/animation/read_options.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/strings.h"
#include "renderer_proc/css/properties/compute.h"
#include "renderer_proc/css/properties/grammar.h"
#include "renderer_proc/css/properties/shorthands.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/css/unsupported.h"
#include "renderer_proc/css/values/keyword_names.h"
#include "script/convert.h"

namespace animation {
namespace {

using script::TypeError;
using script::Value;
using Offsets = std::vector<std::optional<double>>;

css::TimingFunction ReadEasing(const Value& value) {
  if (value.is_undefined()) return {};
  const std::string text = value.As<std::string>();
  const std::optional<css::Value> parsed =
      css::ParseByGrammar("<easing-function>", css::Tokens(text).stream());
  if (!parsed) throw TypeError(base::StrCat("'", text, "' is not a valid value for easing"));
  return css::ComputeTimingFunction(*parsed);
}

// One value counts as a list of one.
std::vector<Value> ReadList(const Value& value) {
  if (value.is_undefined()) return {};
  return value.is_object() && value.is_iterable() ? value.As<std::vector<Value>>()
                                                  : std::vector{value};
}

std::optional<double> ReadOffset(const Value& value) {
  return value.is_nullish() ? std::nullopt : std::optional(value.As<double>());
}

void CompleteOffsets(Offsets& offsets) {
  double previous = 0;
  for (const std::optional<double>& offset : offsets) {
    if (!offset) continue;
    if (!(*offset >= 0 && *offset <= 1))
      throw TypeError("Offsets must be null or in the range [0,1].");
    if (*offset < previous) throw TypeError("Offsets must be monotonically non-decreasing.");
    previous = *offset;
  }
  css::SpaceEvenly(offsets, 0, 1);
}

// The members of an object that name properties, with shorthands first so that longhands win.
std::vector<std::pair<std::string, css::PropertyId>> PropertiesOf(const Value& object) {
  std::vector<std::pair<std::string, css::PropertyId>> properties;
  for (const std::string& key : object.Keys()) {
    if (key == "offset" || key == "easing" || key == "composite" || key == "computedOffset")
      continue;
    const std::optional<css::PropertyId> id =
        css::FindProperty(key == "cssFloat" ? "float" : css::CamelCaseToDashes(key));
    if (!id) css::MarkUnsupported("CSS property", css::CamelCaseToDashes(key));
    if (id && key.find('-') == std::string::npos) properties.emplace_back(key, *id);
  }
  std::ranges::stable_partition(
      properties, [](const auto& each) { return css::ShorthandOf(each.second) != nullptr; });
  return properties;
}

std::vector<Keyframe> ReadKeyframeList(const Value& list) {
  std::vector<Keyframe> keyframes;
  Offsets offsets;
  list.ForEach([&](const Value& item) {
    if (!item.is_object() && !item.is_nullish())
      throw TypeError("Keyframes must be objects, or null or undefined");
    const Value object = item.is_object() ? item : Value::NewObject();
    auto block = std::make_shared<css::DeclarationBlock>();
    for (const auto& [key, id] : PropertiesOf(object))
      block->Set({id}, object.Get(key).As<std::string>(), false);
    offsets.push_back(ReadOffset(object.Get("offset")));
    keyframes.push_back({0, ReadEasing(object.Get("easing")), block});
  });
  CompleteOffsets(offsets);
  for (size_t i = 0; i < keyframes.size(); ++i) keyframes[i].offset = offsets[i].value_or(0);
  return keyframes;
}

// Each property's values are spread evenly, and those that fall together make one keyframe.
std::vector<Keyframe> ReadPropertyLists(const Value& object) {
  std::map<double, css::DeclarationBlock> blocks;
  for (const auto& [key, id] : PropertiesOf(object)) {
    const std::vector<Value> values = ReadList(object.Get(key));
    Offsets spread(values.size());
    CompleteOffsets(spread);
    for (size_t i = 0; i < values.size(); ++i)
      blocks[spread[i].value_or(0)].Set({id}, values[i].As<std::string>(), false);
  }
  Offsets offsets;
  for (const Value& offset : ReadList(object.Get("offset"))) offsets.push_back(ReadOffset(offset));
  const bool has_offsets = !offsets.empty();
  offsets.resize(blocks.size());
  CompleteOffsets(offsets);
  const std::vector<Value> easings = ReadList(object.Get("easing"));
  std::vector<Keyframe> keyframes;
  for (auto& [offset, block] : blocks) {
    const size_t i = keyframes.size();
    keyframes.push_back({has_offsets ? offsets[i].value_or(0) : offset,
                         ReadEasing(easings.empty() ? Value() : easings[i % easings.size()]),
                         std::make_shared<css::DeclarationBlock>(std::move(block))});
  }
  return keyframes;
}

template <typename T>
void ReadKeyword(const script::Dictionary& options, const char* member, const char* type,
                 T& field) {
  std::string text;
  if (!options.Read(member, text)) return;
  const std::optional<T> keyword = text == "auto" ? T() : css::FindKeyword<T>(text);
  if (!keyword)
    throw TypeError(base::StrCat("Failed to read the '", member,
                                 "' property from 'EffectTiming': The provided value '", text,
                                 "' is not a valid enum value of type ", type, "."));
  field = *keyword;
}

double ReadDuration(const Value& value) {
  if (value.is_string() && value.As<std::string>() == "auto") return 0;
  if (!value.is_number() || !(value.As<double>() >= 0))
    throw TypeError("duration must be non-negative or auto");
  return value.As<double>();
}

}  // namespace

std::vector<Keyframe> ReadKeyframes(const Value& keyframes) {
  if (keyframes.is_nullish()) return {};
  if (!keyframes.is_object()) throw TypeError("parameter 1 is not of type 'object'.");
  return keyframes.is_iterable() ? ReadKeyframeList(keyframes) : ReadPropertyLists(keyframes);
}

Timing ReadTiming(const Value& options, Timing timing) {
  if (!options.is_object()) {
    if (!options.is_nullish()) timing.duration = ReadDuration(Value::From(options.As<double>()));
    return timing;
  }
  const script::Dictionary members(options);
  members.Read("delay", timing.delay);
  ReadKeyword(members, "direction", "PlaybackDirection", timing.direction);
  if (const Value duration = members.Get("duration"); !duration.is_undefined())
    timing.duration = ReadDuration(duration);
  if (const Value easing = members.Get("easing"); !easing.is_undefined())
    timing.easing = ReadEasing(easing);
  members.Read("endDelay", timing.end_delay);
  ReadKeyword(members, "fill", "FillMode", timing.fill);
  members.Read("iterationStart", timing.iteration_start);
  members.Read("iterations", timing.iterations);
  if (!std::isfinite(timing.delay + timing.end_delay + timing.iteration_start)) {
    throw TypeError("The provided double value is non-finite.");
  }
  if (timing.iteration_start < 0) throw TypeError("iterationStart must be non-negative");
  if (!(timing.iterations >= 0)) throw TypeError("iterationCount must be non-negative");
  if (std::string composite; members.Read("composite", composite) && composite != "replace") {
    css::MarkUnsupported("API", "animate() with composite: " + composite);
  }
  return timing;
}

}  // namespace animation
