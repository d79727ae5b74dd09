#include "renderer_proc/css/cascade/custom_properties.h"

#include <algorithm>
#include <unordered_map>

#include "absl/functional/function_ref.h"
#include "renderer_proc/css/rules/rule.h"

namespace css {
namespace {

using Text = std::optional<std::string>;
using Lookup = absl::FunctionRef<const std::string*(std::string_view name)>;

// Each var() can double a text, so thirty short declarations could fill the memory.
constexpr size_t kMaxSubstitutedSize = 1 << 21;
// How many properties may wait for each other's values at once.
constexpr size_t kMaxReferenceDepth = 100;
// A longer chain of parents is copied into one map, so that looking up stays quick.
constexpr int kMaxChainLength = 16;

// `var(--n)px` is a number and then a name, and must not become one token.
void AppendTokens(std::string& out, std::string_view text) {
  if (!out.empty() && !text.empty() && (IsNameCharacter(out.back()) || out.back() == '#') &&
      (IsNameCharacter(text[0]) || text[0] == '%' || text[0] == '(' || text[0] == '.')) {
    out += "/**/";
  }
  out += text;
}

bool AppendSubstituted(TokenStream tokens, Lookup lookup, std::string& out);

// Simplified: no env() has a value.
bool AppendReference(const Token& function, Lookup lookup, std::string& out) {
  TokenStream inside = TokenStream::Inside(function);
  const std::string_view name = inside.TakeUntil(',').Peek().text;
  if (const std::string* value = function.IsFunction("var") ? lookup(name) : nullptr) {
    AppendTokens(out, *value);
    return out.size() <= kMaxSubstitutedSize;
  }
  return inside.Take(',') && AppendSubstituted(inside, lookup, out);
}

bool AppendSubstituted(TokenStream tokens, Lookup lookup, std::string& out) {
  std::string_view rest = tokens.source();
  for (const Token* token = tokens.begin(); token != tokens.end(); ++token) {
    if (!token->IsFunction("var") && !token->IsFunction("env")) continue;
    const size_t offset = token->source.data() - rest.data();
    AppendTokens(out, rest.substr(0, offset));
    if (!AppendReference(*token, lookup, out)) return false;
    rest.remove_prefix(offset + token->source.size());
    token += token->inside;
  }
  AppendTokens(out, rest);
  return true;
}

Text SubstituteWith(std::string_view text, Lookup lookup) {
  if (text.find('(') == std::string_view::npos) return std::string(text);
  std::string out;
  return AppendSubstituted(Tokens(text).stream(), lookup, out) ? Text(std::move(out))
                                                               : std::nullopt;
}

Text TextOf(const std::string* value) { return value ? Text(*value) : std::nullopt; }

}  // namespace

// Computes each declared property when another first refers to it, and so finds cycles.
class CustomProperties::Resolver {
 public:
  Resolver(const Ptr& inherited, const Registrations& registrations)
      : inherited_(inherited), registrations_(registrations) {}

  Ptr Run(std::span<const Declaration* const> declared) {
    if (!inherited_) {
      for (const auto& [name, registration] : registrations_)
        Store(name, registration->initial_value);
    } else {
      for (const std::string& name : inherited_->uninherited_) Store(name, InitialValue(name));
    }
    for (const Declaration* each : declared) entries_[each->name].value = &each->value;
    for (const Declaration* each : declared) Resolve(each->name);
    if (result_.own_.empty() && result_.uninherited_.empty()) return inherited_;
    Link();
    return std::make_shared<const CustomProperties>(std::move(result_));
  }

 private:
  struct Entry {
    const Value* value = nullptr;
    bool is_started = false;
    bool is_in_cycle = false;
  };

  const Registration* RegistrationOf(std::string_view name) const {
    const auto found = registrations_.find(name);
    return found == registrations_.end() ? nullptr : found->second;
  }
  Text InitialValue(std::string_view name) const {
    const Registration* registration = RegistrationOf(name);
    return registration ? registration->initial_value : std::nullopt;
  }
  bool Inherits(std::string_view name) const {
    const Registration* registration = RegistrationOf(name);
    return !registration || registration->inherits;
  }

  void Store(std::string_view name, Text value) {
    if (!Inherits(name) && value != InitialValue(name)) result_.uninherited_.emplace_back(name);
    const std::string* inherited = Find(inherited_.get(), name);
    const bool is_same = value ? inherited && *inherited == *value : !inherited;
    if (!is_same || result_.own_.contains(name)) result_.own_[std::string(name)] = std::move(value);
  }

  const std::string* Resolve(std::string_view name) {
    if (const auto found = entries_.find(name); found != entries_.end()) {
      Entry& entry = found->second;
      const auto waiting = std::ranges::find(waiting_, &entry);
      if (waiting != waiting_.end() || waiting_.size() >= kMaxReferenceDepth) {
        std::for_each(waiting, waiting_.end(), [](Entry* each) { each->is_in_cycle = true; });
        return nullptr;
      }
      if (!std::exchange(entry.is_started, true)) Store(name, Evaluate(name, entry));
    }
    return Find(result_.own_.contains(name) ? &result_ : inherited_.get(), name);
  }

  Text Evaluate(std::string_view name, Entry& entry) {
    const Value& value = *entry.value;
    if (value.is_keyword()) {
      const bool inherits = value.Is("inherit") || (!value.Is("initial") && Inherits(name));
      return inherits ? TextOf(Find(inherited_.get(), name)) : InitialValue(name);
    }
    waiting_.push_back(&entry);
    Text text =
        SubstituteWith(value.text, [this](std::string_view other) { return Resolve(other); });
    waiting_.pop_back();
    return text && !entry.is_in_cycle ? text : InitialValue(name);
  }

  void Link() {
    if (inherited_ && inherited_->depth_ >= kMaxChainLength) {
      for (const CustomProperties* each = inherited_.get(); each; each = each->parent_.get()) {
        result_.own_.insert(each->own_.begin(), each->own_.end());
      }
    } else if (inherited_) {
      result_.parent_ = inherited_;
      result_.depth_ = inherited_->depth_ + 1;
    }
  }

  const Ptr& inherited_;
  const Registrations& registrations_;
  std::unordered_map<std::string_view, Entry> entries_;
  std::vector<Entry*> waiting_;
  CustomProperties result_;
};

CustomProperties::Ptr CustomProperties::Compute(const Ptr& inherited,
                                                std::span<const Declaration* const> declared,
                                                const Registrations& registrations) {
  if (declared.empty() && registrations.empty()) return inherited;
  return Resolver(inherited, registrations).Run(declared);
}

const std::string* CustomProperties::Find(const CustomProperties* all, std::string_view name) {
  for (; all; all = all->parent_.get()) {
    const auto found = all->own_.find(name);
    if (found == all->own_.end()) continue;
    const Text& value = found->second;
    return value ? &*value : nullptr;
  }
  return nullptr;
}

Text CustomProperties::Substitute(const CustomProperties* all, std::string_view text) {
  return SubstituteWith(text, [all](std::string_view name) { return Find(all, name); });
}

bool CustomProperties::AreEqual(const CustomProperties* a, const CustomProperties* b) {
  for (; a != b; a = a->parent_.get(), b = b->parent_.get()) {
    if (!a || !b || a->own_ != b->own_ || a->uninherited_ != b->uninherited_) return false;
  }
  return true;
}

}  // namespace css
