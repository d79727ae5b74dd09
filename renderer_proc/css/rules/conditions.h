#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer_proc/css/syntax/tokenizer.h"

// The conditions of @media and @supports. They are evaluated as they are parsed.
namespace css {

struct Viewport {
  float width = 800;
  float height = 600;
  bool operator==(const Viewport&) const = default;
};

struct MediaResult {
  bool matches;
  // The list in its canonical form. A query that is invalid becomes "not all".
  std::string text;
};
MediaResult EvaluateMediaQueries(std::string_view list, const Viewport& viewport);

// Nothing if the condition is invalid.
std::optional<bool> EvaluateSupports(TokenStream condition);
// The inside of its parentheses: `name: value`.
bool IsSupportedDeclaration(TokenStream tokens);

}  // namespace css
