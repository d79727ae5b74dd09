#pragma once

#include <string_view>

#include "renderer_proc/dom/window.h"

namespace html {

// `location`: the document's address. Changing it navigates; see navigation.h.
class Location : public script::Object {
 public:
  static const script::Interface<Location> kInterface;
  explicit Location(web::GlobalScope& scope) : window_(static_cast<dom::Window&>(scope)) {}

  // Throws a SyntaxError for what is no URL.
  void Assign(std::string_view url) { NavigateTo(url, false); }

 private:
  static void Declare(script::Members& members);
  void NavigateTo(std::string_view text, bool replace);

  dom::Window& window_;
};

}  // namespace html
