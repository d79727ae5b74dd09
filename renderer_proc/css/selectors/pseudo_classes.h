#pragma once

#include <optional>
#include <string_view>

#include "renderer_proc/css/selectors/selector.h"

// Names are in lower case and have no colon.
namespace css {

// One that takes no argument.
std::optional<SimpleSelector> FindPseudoClass(std::string_view name);

// Whether Chromium knows the pseudo-element, so that a rule with it is valid.
bool IsKnownPseudoElement(std::string_view name);

// HTML lists the attributes whose values selectors compare without regard to case.
bool HasCaseInsensitiveValue(std::string_view attribute);

// CSS Syntax, section 6. Steps over it, and leaves what follows.
std::optional<Nth> ParseAnPlusB(TokenStream& tokens);
std::string SerializeAnPlusB(const Nth& nth);

}  // namespace css
