#pragma once

#include <string>
#include <vector>

#include "renderer_proc/html/parser/token.h"

namespace html {

// Makes tokens of what one script gives to document.write, which may open an element in one call
// and close it in another.
//
// Simplified: what a script writes is a fragment. It cannot close an element of the page, and
// whatever it leaves open is closed when it ends.
class Writer {
 public:
  explicit Writer(const dom::QualifiedName& context);

  // Text that ends within a tag, a comment or a script is held back until that is complete.
  std::vector<Token> Write(std::string_view text);
  std::vector<Token> Close();

 private:
  void BeginBodyIfNeeded(std::vector<Token>& tokens);

  dom::QualifiedName context_;
  bool is_in_head_;
  bool has_begun_body_ = false;
  std::vector<dom::Atom> open_;
  std::string held_back_;
};

}  // namespace html
