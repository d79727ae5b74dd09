#pragma once

#include "renderer_proc/css/rules/rule.h"

namespace css {

// What elements look like before the author has said anything: HTML's "Rendering" section, with
// Chromium's values for form controls. Parsed at first use.
const Rules& DefaultSheet();

// What is added to it for a document without a doctype.
const Rules& QuirksSheet();

}  // namespace css
