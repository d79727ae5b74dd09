#pragma once

#include <optional>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/css/properties/properties.h"

// Values between two computed values. `progress` can be outside 0 to 1. Any thread may call these.
namespace animation {

// Sets the property in `out`, which may be `from` or `to`. Returns false, and sets nothing, if
// there is no such thing as a value between the two.
bool Interpolate(css::PropertyId id, const css::ComputedStyle& from, const css::ComputedStyle& to,
                 double progress, css::ComputedStyle& out);

// False for the properties that control animations, and a few others.
bool IsAnimatable(css::PropertyId id);
// Whether the compositor can change it without the main thread.
bool IsComposited(css::PropertyId id);

// Nothing if either is a keyword.
std::optional<css::Length> InterpolateLengths(const css::Length& from, const css::Length& to,
                                              double progress);

css::TransformList InterpolateTransforms(const css::TransformList& from,
                                         const css::TransformList& to, double progress);

}  // namespace animation
