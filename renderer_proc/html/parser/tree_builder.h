#pragma once

#include <vector>

#include "renderer_proc/dom/document.h"
#include "renderer_proc/html/parser/token.h"

namespace html {

class ScriptElement;

// Turns tokens into nodes, one at a time, so that its caller can stop between any two.
class TreeBuilder : public script::Object {
 public:
  explicit TreeBuilder(dom::Node& root) : open_{&root} {}

  // Returns the script that the token ends, if it ends one. That is the caller's to prepare.
  ScriptElement* Process(Token token);
  // For a tree whose scripts never run.
  void ProcessAll(std::vector<Token> tokens);

  // The innermost element that is open, or the root.
  dom::Node& current_node() const { return *open_.back(); }
  bool has_begun_body() const { return body_ != nullptr; }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(open_, body_); }

 private:
  dom::Node& InsertionParent() const;
  void InsertElement(Token token);
  void InsertText(Token token);
  void ReopenBody(const Token& token);

  // HTML's "stack of open elements", on top of the root.
  std::vector<dom::Node*> open_;
  dom::Element* body_ = nullptr;
};

// HTML's "fragment parsing algorithm": the nodes that `markup` makes inside `context`.
dom::DocumentFragment& ParseFragment(std::string_view markup, const dom::Element& context);

}  // namespace html
