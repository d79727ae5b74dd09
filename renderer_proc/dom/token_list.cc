#include "renderer_proc/dom/token_list.h"

#include "absl/container/flat_hash_set.h"
#include "base/strings.h"
#include "renderer_proc/dom/rare_data.h"
#include "script/bindings.h"

namespace dom {
namespace {

void CheckNotEmpty(std::string_view token) {
  if (!token.empty()) return;
  throw script::DomException("SyntaxError", "The token provided must not be empty.");
}

void CheckToken(std::string_view token) {
  CheckNotEmpty(token);
  if (token.find_first_of(base::kWhitespace) == std::string_view::npos) return;
  throw script::DomException(
      "InvalidCharacterError",
      base::StrCat("The token provided ('", token,
                   "') contains HTML space characters, which are not valid in tokens."));
}

void RemoveRepeats(std::vector<std::string_view>& tokens) {
  absl::flat_hash_set<absl::string_view> seen;
  std::erase_if(tokens,
                [&](std::string_view each) { return !seen.insert(base::ToAbsl(each)).second; });
}

}  // namespace

const script::Interface<TokenList> TokenList::kInterface("DOMTokenList", nullptr, Declare);

void TokenList::Declare(script::Members& members) {
  using Words = script::Rest<std::string>;
  const auto length = [](TokenList& self) { return self.Read().size(); };
  const auto item = [](TokenList& self, uint32_t index) {
    const Tokens tokens = self.Read();
    return index < tokens.size() ? std::optional(tokens[index]) : std::nullopt;
  };
  members.Attribute("length", length);
  members.Attribute("value", &TokenList::value, [](TokenList& self, std::string value) {
    self.element_.SetAttribute(self.attribute_, std::move(value));
  });
  members.Method("item", item);
  members.Method("contains", &TokenList::Contains);
  members.Method("add", [](TokenList& self, const Words& tokens) { self.Add(tokens); });
  members.Method("remove", [](TokenList& self, const Words& tokens) { self.Remove(tokens); });
  members.Method("toggle", &TokenList::Toggle);
  members.Method("replace", &TokenList::Replace);
  members.Method("supports", &TokenList::Supports);
  members.Method("toString", &TokenList::value);
  members.Indexed(length, item);
  members.ArrayIterable();
}

TokenList& TokenList::Of(Element& element, Atom attribute) {
  return SameObject(element, attribute,
                    [&]() -> auto& { return script::New<TokenList>(element, attribute); });
}

TokenList::Tokens TokenList::Read() const {
  Tokens tokens;
  if (attribute_ == "class"_atom) {
    tokens.reserve(element_.classes().size() + 1);
    for (const Atom name : element_.classes()) tokens.emplace_back(name.text());
  } else {
    tokens = base::SplitOnWhitespace(element_.GetAttribute(attribute_));
    RemoveRepeats(tokens);
  }
  return tokens;
}

void TokenList::Write(const Tokens& tokens) {
  if (tokens.empty() && !element_.HasAttribute(attribute_)) return;
  std::string text;
  for (const std::string_view token : tokens) text.append(text.empty() ? "" : " ").append(token);
  element_.SetAttribute(attribute_, std::move(text));
}

bool TokenList::Contains(std::string_view token) const {
  if (attribute_ == "class"_atom) {
    return std::ranges::any_of(element_.classes(), [&](Atom name) { return name.text() == token; });
  }
  return std::ranges::count(Read(), token) > 0;
}

void TokenList::Add(const std::vector<std::string>& added) {
  std::ranges::for_each(added, CheckToken);
  Tokens tokens = Read();
  for (const std::string& token : added) {
    if (std::ranges::find(tokens, token) == tokens.end()) tokens.emplace_back(token);
  }
  Write(tokens);
}

void TokenList::Remove(const std::vector<std::string>& removed) {
  std::ranges::for_each(removed, CheckToken);
  Tokens tokens = Read();
  for (const std::string& token : removed) std::erase(tokens, token);
  Write(tokens);
}

bool TokenList::Toggle(const std::string& token, std::optional<bool> force) {
  CheckToken(token);
  const bool present = Contains(token);
  const bool wanted = force.value_or(!present);
  if (wanted != present) wanted ? Add({token}) : Remove({token});
  return wanted;
}

bool TokenList::Replace(std::string_view token, std::string_view new_token) {
  CheckNotEmpty(new_token);
  CheckToken(token);
  CheckToken(new_token);
  if (!Contains(token)) return false;
  Tokens tokens = Read();
  std::ranges::replace(tokens, token, new_token);
  RemoveRepeats(tokens);
  Write(tokens);
  return true;
}

bool TokenList::Supports(std::string_view token) const {
  if (attribute_ != "rel"_atom) throw script::TypeError("DOMTokenList has no supported tokens.");
  const std::string name = base::ToLower(token);
  if (!element_.Is("link"_atom)) return name == "noopener" || name == "noreferrer";
  return name == "stylesheet" || name == "preload" || name == "modulepreload";
}

}  // namespace dom
