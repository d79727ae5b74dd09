#pragma once

#include <string>

#include "renderer_proc/dom/node.h"
#include "script/convert.h"

// The members that several of the DOM's interfaces share, and types for their parameters.
namespace dom {

// children, append, getElementsByTagName's kin and so on.
void DeclareParentNode(script::Members& members);
void DeclareElementFinders(script::Members& members);
// before, after, replaceWith and remove.
void DeclareChildNode(script::Members& members);
void DeclareElementSiblings(script::Members& members);

// Web IDL's [LegacyNullToEmptyString].
struct NullAsEmpty {
  std::string text;
};

// A namespace, for which null and undefined mean none.
using NamespaceArgument = script::Nullable<std::string>;

}  // namespace dom

template <>
struct script::Converter<dom::NullAsEmpty> {
  static dom::NullAsEmpty FromJs(Handle value) {
    if (IsNullish(value) && !IsUndefined(value)) return {};
    return {Converter<std::string>::FromJs(value)};
  }
};
