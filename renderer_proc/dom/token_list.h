#pragma once

#include "renderer_proc/dom/element.h"

namespace dom {

// A DOMTokenList: a view of one attribute as a set of words, such as `classList`.
class TokenList : public script::Object {
 public:
  static const script::Interface<TokenList> kInterface;
  // Always the same object for one attribute of one element.
  static TokenList& Of(Element& element, Atom attribute);

  TokenList(Element& element, Atom attribute) : element_(element), attribute_(attribute) {}
  void Trace(script::Tracer& tracer) const override { tracer.Visit(element_); }

 private:
  using Tokens = std::vector<std::string_view>;
  static void Declare(script::Members& members);

  // These point into the attribute, or into atoms.
  Tokens Read() const;
  void Write(const Tokens& tokens);

  std::string value() const { return element_.GetAttribute(attribute_); }
  bool Contains(std::string_view token) const;
  void Add(const std::vector<std::string>& added);
  void Remove(const std::vector<std::string>& removed);
  bool Toggle(const std::string& token, std::optional<bool> force);
  bool Replace(std::string_view token, std::string_view new_token);
  bool Supports(std::string_view token) const;

  Element& element_;
  Atom attribute_;
};

}  // namespace dom
