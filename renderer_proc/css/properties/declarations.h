#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/css/properties/properties.h"
#include "renderer_proc/css/syntax/block_parser.h"
#include "renderer_proc/css/values/value.h"

namespace net {
class Url;
}

namespace css {

// Of a longhand or a custom property. A shorthand becomes several.
struct Declaration {
  PropertyId id;
  bool important = false;
  // Only for a custom property.
  std::string name;
  Value value;
  bool operator==(const Declaration&) const = default;
};

// A property as script names it.
struct PropertyName {
  PropertyId id;
  // Only for a custom property.
  std::string_view custom;
};

// Where some CSS came from.
struct ParserContext {
  // Null for the document's.
  std::shared_ptr<const net::Url> base_url;
  // Lets a length go without its unit.
  bool in_quirks_mode = false;
};

// Appends the declarations that `value` makes of the property, or returns false if it is invalid.
bool ParseValue(PropertyName property, TokenStream value, bool important, bool in_quirks_mode,
                std::vector<Declaration>& declarations);

// For @supports and CSS.supports.
bool IsSupported(std::string_view name, TokenStream value);

// CSSOM's "CSS declaration block": the inside of a style rule or a style attribute. Each property
// is there at most once.
class DeclarationBlock {
 public:
  DeclarationBlock() = default;
  // `text` is parsed when it is first needed, which for most rules of a sheet is never.
  DeclarationBlock(std::string_view text, ParserContext context)
      : unparsed_(text), context_(std::move(context)) {}

  std::span<const Declaration> declarations() const {
    if (!unparsed_.empty()) Parse();
    return declarations_;
  }
  const ParserContext& context() const { return context_; }

  // Each returns whether anything changed. An invalid value changes nothing.
  bool Set(PropertyName property, std::string_view value, bool important);
  bool Remove(PropertyName property);

  // Empty if it is not set, or if a shorthand cannot say what its longhands are.
  std::string GetValue(PropertyName property) const;
  bool IsImportant(PropertyName property) const;
  std::string Serialize() const;

 private:
  void Parse() const;
  Declaration* Find(PropertyName property) const;
  std::string GetShorthandValue(const Shorthand& shorthand) const;

  mutable std::string unparsed_;
  mutable std::vector<Declaration> declarations_;
  ParserContext context_;
};

}  // namespace css
