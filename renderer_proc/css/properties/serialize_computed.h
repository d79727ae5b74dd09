#pragma once

#include <string>

#include "renderer_proc/css/computed_style.h"
#include "renderer_proc/css/properties/properties.h"

namespace css {

// The computed value of a physical longhand. Script sees the resolved value, which for some
// properties is another; see cssom/resolved_values.h.
std::string SerializeComputed(PropertyId id, const ComputedStyle& style);

std::string Serialize(const TimingFunction& function);
std::string SerializePixels(double px);
// As matrix() or matrix3d(), for a box of this size.
std::string SerializeTransform(const TransformList& list, float width, float height);

}  // namespace css
