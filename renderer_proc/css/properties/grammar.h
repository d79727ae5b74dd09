#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "renderer_proc/css/syntax/tokenizer.h"
#include "renderer_proc/css/values/math.h"
#include "renderer_proc/css/values/value.h"

// Parses values by grammars that are written as the standards write them (CSS Values, section 2):
//
//   auto     a keyword            a b      both, in order     a?  a*  a+  a{1,4}   repetition
//   <color>  a type               a && b   both, any order    a#  a#{2}            with commas
//   <'top'>  a longhand's value   a || b   one or both        f(a)   a function
//   / and ,  themselves           a | b    one of them        [a]    a group
//
// The result lists its parts in the grammar's order, which is also how they are serialised.
namespace css {

// The values that a grammar has matched so far.
using Parts = std::vector<Value>;

// What <name> means: one of a grammar, a kind of number, or a parser of its own.
struct ValueType {
  std::string_view name;
  std::string_view grammar;
  // Checks what a grammar cannot say, and rewrites the parts in their canonical form.
  bool (*finish)(Parts&) = nullptr;
  std::optional<NumericType> numeric;
  std::optional<Value> (*parse)(TokenStream&) = nullptr;
};

// See value_types.cc.
const ValueType& ValueTypeNamed(std::string_view name);

// All of `tokens` must match. A grammar is compiled at its first use, and its text must last.
bool MatchGrammar(std::string_view grammar, TokenStream tokens, Parts& parts);
std::optional<Value> ParseByGrammar(std::string_view grammar, TokenStream tokens);

}  // namespace css
