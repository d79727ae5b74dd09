#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "renderer_proc/css/keywords.h"
#include "renderer_proc/css/syntax/tokenizer.h"
#include "renderer_proc/dom/element.h"

namespace css {

struct ComplexSelector;
using SelectorList = std::vector<ComplexSelector>;
using SelectorListPtr = std::shared_ptr<const SelectorList>;

// :nth-child(An+B) and its kin. :first-child is 0n+1.
struct Nth {
  int a = 0;
  int b = 1;
  bool from_end = false;
  bool of_type = false;
};

struct SimpleSelector {
  enum class Kind : uint8_t {
    kUniversal,
    kType,
    kId,
    kClass,
    kAttribute,
    kState,
    kNth,  // With `of S`, `list` is S.
    kRoot,
    kScope,
    kHost,  // With an argument, `list` is that.
    kEmpty,
    kLang,
    kDir,
    // Matches if anything in `list` does: :is(), :where(), `&`, and the pseudo-classes that are
    // defined by other selectors.
    kIs,
    kNot,
    kHas,
    // Starts each selector inside :has(), and stands for the element that :has() is tested on.
    kAnchor,
    kPseudoElement,  // For ::slotted(), `list` is the argument.
  };

  Kind kind = Kind::kUniversal;
  // The first character of an attribute selector's operator, or 0 if it has none.
  char comparison = 0;
  bool ignores_case = false;
  dom::State state{};
  Nth nth;
  // HTML's names of elements and attributes are in lower case, but SVG's are not.
  dom::Atom name;
  dom::Atom name_as_written;
  // What an attribute, a language or a direction is compared with.
  std::string value;
  SelectorListPtr list;
  // How it is serialised, where that does not follow from the rest.
  std::string text;
};

enum class Combinator : char {
  kDescendant = ' ',
  kChild = '>',
  kNextSibling = '+',
  kLaterSibling = '~',
};

inline bool IsSibling(Combinator combinator) {
  return combinator == Combinator::kNextSibling || combinator == Combinator::kLaterSibling;
}

struct CompoundSelector {
  // What joins it to the compound on its left.
  Combinator combinator = Combinator::kDescendant;
  std::vector<SimpleSelector> simples;
};

struct ComplexSelector {
  // As written, so the last is the subject.
  std::vector<CompoundSelector> compounds;
  // Ids, classes and types, ten bits each.
  uint32_t specificity = 0;
  // How many simple selectors it has once `&` is written out.
  uint32_t size = 0;
  Pseudo pseudo = Pseudo::kNone;
  // It has a valid pseudo-element that we never make, such as ::selection.
  bool never_matches = false;
};

// Null if any of the selectors is invalid. `parent` is the enclosing rule's, for a nested rule.
SelectorListPtr ParseSelectors(TokenStream tokens, const SelectorListPtr& parent = nullptr);

// The argument of ::slotted(), or null if the selector does not end in that.
const SelectorList* SlottedArgument(const ComplexSelector& selector);

std::string Serialize(const SelectorList& selectors);

}  // namespace css
