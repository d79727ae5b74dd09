#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/web/console/inspect.h"

// The text side of Inspect: quoting, and breaking an object's entries into lines as Node does.
namespace web {

// One object, with its entries already turned into text.
struct Listing {
  std::string base;  // What stands before the braces of a function, date or error.
  std::string open;  // "Map(2) {"
  std::string close;
  std::vector<std::string> entries;
  // A long list of short items is set in columns; numbers are aligned to the right.
  bool is_list = false;
  bool is_all_numbers = false;
  bool ends_with_more_items = false;
};

// `levels_inside` is how many levels of objects were opened within this one.
std::string LayOut(Listing listing, size_t indentation, int levels_inside,
                   const InspectOptions& options);

std::string Quote(std::string_view text);
// Bare if it is an identifier, otherwise quoted.
std::string QuoteKey(std::string_view key);
// Indents every line but the first.
std::string Indent(std::string_view text, size_t spaces);
// In characters.
size_t WidthOf(std::string_view text);

}  // namespace web
