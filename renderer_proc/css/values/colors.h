#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer_proc/css/color.h"
#include "renderer_proc/css/syntax/tokenizer.h"
#include "renderer_proc/css/values/value.h"

// Simplified: every computed colour is 8-bit sRGB, whatever space it was written in.
namespace css {

// `name` is in lower case.
std::optional<Color> FindNamedColor(std::string_view name);
// Nothing unless it is a system colour that the dark scheme changes.
std::optional<Color> FindDarkSystemColor(std::string_view name);

// A name, `currentcolor`, a hex colour, or a function whose arguments are numbers.
std::optional<Value> ParseSimpleColor(const Token& token);

// Any <color>. `current` stands for `currentcolor` inside color-mix().
StyleColor ComputeColor(const Value& value, const Color& current, ColorScheme scheme = {});

// In premultiplied sRGB, as animations do. `progress` may be outside 0 to 1.
Color MixColors(const Color& from, const Color& to, double progress);

std::string Serialize(const Color& color);

}  // namespace css
