#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_proc/css/properties/grammar.h"
#include "renderer_proc/css/properties/properties.h"

namespace css {

struct Shorthand {
  struct Member {
    PropertyId id;
    // What the longhand gets when the shorthand leaves it out.
    std::string_view omitted;
  };
  // One for each member. Empty where the shorthand left it out.
  using Values = std::vector<std::optional<Value>>;
  struct Texts {
    std::span<const Member> members;
    std::vector<std::string> of;
    bool is_computed;
  };

  std::string_view name;
  // Names, in which a{b,c} stands for ab and ac. `=x` says what an omitted one gets, if that is not
  // `initial`.
  std::string_view longhands;
  std::string_view grammar;
  bool (*expand)(std::span<const Member> members, Parts& parts, Values& values);
  std::string (*serialize)(Texts& texts);
};

// Where one can stand for several others, it comes before them.
std::span<const Shorthand> AllShorthands();

std::span<const Shorthand::Member> MembersOf(const Shorthand& shorthand);

// A value for each member, or nothing if `tokens` do not fit the grammar.
std::optional<std::vector<Value>> ExpandShorthand(const Shorthand& shorthand, TokenStream tokens);

// From the text of each member. Empty if the shorthand cannot say just that.
std::string SerializeShorthand(const Shorthand& shorthand, std::vector<std::string> texts,
                               bool is_computed);

}  // namespace css
