#pragma once

#include "renderer_proc/css/properties/compute.h"
#include "renderer_proc/css/values/keyword_names.h"

// One Compute for each computed type. `out` starts as the property's initial value, and `value`
// has passed the property's grammar.
namespace css {

using Context = const ComputeContext;

double ComputeNumber(const Value& value, Context& context);
float ComputePixels(const Value& value, Context& context);

template <typename T>
T ComputeAs(const Value& value, Context& context);

// compute_basics.cc
void Compute(const Value& value, Context& context, float& out);
void Compute(const Value& value, Context& context, double& out);
void Compute(const Value& value, Context& context, int& out);
void Compute(const Value& value, Context& context, std::string& out);
void Compute(const Value& value, Context& context, Length& out);
void Compute(const Value& value, Context& context, LengthPair& out);
void Compute(const Value& value, Context& context, ColorScheme& out);
void Compute(const Value& value, Context& context, Color& out);
void Compute(const Value& value, Context& context, StyleColor& out);
void Compute(const Value& value, Context& context, FontFamily& out);
void Compute(const Value& value, Context& context, FontSize& out);
void Compute(const Value& value, Context& context, LineHeight& out);
void Compute(const Value& value, Context& context, VerticalAlign& out);
void Compute(const Value& value, Context& context, TextDecorationLine& out);
void Compute(const Value& value, Context& context, AspectRatio& out);
void Compute(const Value& value, Context& context, TimingFunction& out);

// compute_graphics.cc
void Compute(const Value& value, Context& context, Image& out);
void Compute(const Value& value, Context& context, BackgroundSize& out);
void Compute(const Value& value, Context& context, BackgroundRepeat& out);
void Compute(const Value& value, Context& context, Shadow& out);
void Compute(const Value& value, Context& context, Filter& out);
void Compute(const Value& value, Context& context, TransformFunction& out);
void Compute(const Value& value, Context& context, TransformList& out);

// compute_structure.cc
void Compute(const Value& value, Context& context, TrackSize& out);
void Compute(const Value& value, Context& context, GridTemplate& out);
void Compute(const Value& value, Context& context, GridAreas& out);
void Compute(const Value& value, Context& context, GridLine& out);
void Compute(const Value& value, Context& context, GridAutoFlow& out);
void Compute(const Value& value, Context& context, ListStyleType& out);
void Compute(const Value& value, Context& context, Content& out);
void Compute(const Value& value, Context& context, List<CounterChange>& out);

template <KeywordEnum T>
void Compute(const Value& value, Context& /*context*/, T& out) {
  out = KeywordAs<T>(value.SpaceItems().back().text);
}

template <typename T>
void Compute(const Value& value, Context& context, std::optional<T>& out) {
  out = value.Is("auto") || value.Is("none") ? std::nullopt
                                             : std::optional(ComputeAs<T>(value, context));
}

// Lists have commas, except these.
template <typename T>
constexpr bool kIsSpaceSeparated =
    std::is_same_v<T, Filter> || std::is_same_v<T, TrackSize> ||
    std::is_same_v<T, TransformFunction> || std::is_same_v<T, CounterChange>;

template <typename T>
void ComputeItems(const Value& value, Context& context, List<T>& out) {
  // The keyword of a list that starts out empty.
  if (out.empty() && value.is_keyword()) return;
  std::vector<T> items;
  for (const Value& item : kIsSpaceSeparated<T> ? value.SpaceItems() : value.CommaItems()) {
    // A layer of `background` that says nothing of this longhand has `initial`.
    items.push_back(item.Is("initial") ? out[0] : ComputeAs<T>(item, context));
  }
  out = List<T>(std::move(items));
}

template <typename T>
void Compute(const Value& value, Context& context, List<T>& out) {
  ComputeItems(value, context, out);
}

template <typename T>
T ComputeAs(const Value& value, Context& context) {
  T out{};
  Compute(value, context, out);
  return out;
}

}  // namespace css
