#include "renderer_proc/web/modules/import_map.h"

#include "base/strings.h"
#include "script/convert.h"

namespace web {
namespace {

script::Exception Failure(std::string_view message) {
  return script::Exception(script::NewError(script::ErrorType::kTypeError, message));
}

// A bare name such as "vue" is no URL.
std::optional<net::Url> AsUrl(std::string_view specifier, const net::Url& base) {
  const bool is_relative =
      specifier.starts_with("/") || specifier.starts_with("./") || specifier.starts_with("../");
  return is_relative ? base.Resolve(specifier) : net::Url::Parse(specifier);
}

bool IsPrefixOf(const std::string& key, const std::string& text) {
  return key == text || (key.ends_with('/') && text.starts_with(key));
}

const script::Value& CheckIsObject(const script::Value& value, std::string_view what) {
  if (value.is_object() && !value.is_array()) return value;
  throw Failure(base::StrCat("Failed to parse import map: ", what, " must be a JSON object."));
}

}  // namespace

void ImportMap::Merge(std::string_view json, const net::Url& base) {
  const script::Value map = CheckIsObject(script::ParseJson(json), "the top-level value");
  if (const script::Value imports = map.Get("imports"); !imports.is_undefined()) {
    AddRules(CheckIsObject(imports, "\"imports\""), base, imports_);
  }
  const script::Value scopes = map.Get("scopes");
  if (scopes.is_undefined()) return;
  for (const std::string& prefix : CheckIsObject(scopes, "\"scopes\"").Keys()) {
    if (const std::optional<net::Url> url = base.Resolve(prefix)) {
      AddRules(CheckIsObject(scopes.Get(prefix), "a scope"), base, scopes_[url->href()]);
    }
  }
}

void ImportMap::AddRules(const script::Value& object, const net::Url& base, Rules& rules) {
  for (const std::string& key : object.Keys()) {
    const script::Value value = object.Get(key);
    std::optional<net::Url> address;
    if (value.is_string()) address = AsUrl(value.As<std::string>(), base);
    if (address && key.ends_with('/') && !address->href().ends_with('/')) address.reset();
    const std::optional<net::Url> key_url = AsUrl(key, base);
    if (!key.empty()) rules.try_emplace(key_url ? key_url->href() : key, std::move(address));
  }
}

std::optional<net::Url> ImportMap::Match(const std::string& specifier, const Rules& rules) {
  for (const auto& [key, address] : rules) {
    if (!IsPrefixOf(key, specifier)) continue;
    if (address && key == specifier) return address;
    // What follows the prefix may not climb out of the folder that the prefix stands for.
    std::optional<net::Url> url =
        address ? address->Resolve(specifier.substr(key.size())) : address;
    if (url && url->href().starts_with(address->href())) return url;
    throw Failure(base::StrCat("Failed to resolve module specifier \"", specifier,
                               "\". The import map's entry \"", key, "\" blocks it."));
  }
  return std::nullopt;
}

net::Url ImportMap::Resolve(const std::string& specifier, const net::Url& base) const {
  const std::optional<net::Url> as_url = AsUrl(specifier, base);
  const std::string normalized = as_url ? as_url->href() : specifier;
  for (const auto& [prefix, rules] : scopes_) {
    if (!IsPrefixOf(prefix, base.href())) continue;
    if (std::optional<net::Url> url = Match(normalized, rules)) return *url;
  }
  if (std::optional<net::Url> url = Match(normalized, imports_)) return *url;
  if (as_url) return *as_url;
  throw Failure(base::StrCat("Failed to resolve module specifier \"", specifier,
                             "\". Relative references must start with either \"/\", \"./\", or "
                             "\"../\"."));
}

}  // namespace web
