#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "net/url.h"

namespace script {
class Value;
}

namespace web {

// HTML's "import maps": what `import "vue"` means.
class ImportMap {
 public:
  // Adds the rules of one <script type=importmap>. Earlier rules stay. Throws for bad JSON.
  void Merge(std::string_view json, const net::Url& base);

  // HTML's "resolve a module specifier". Throws a TypeError.
  net::Url Resolve(const std::string& specifier, const net::Url& base) const;

 private:
  // In this order a longer key comes before its prefixes. No URL means that the name is blocked.
  using Rules = std::map<std::string, std::optional<net::Url>, std::greater<>>;

  static void AddRules(const script::Value& object, const net::Url& base, Rules& rules);
  static std::optional<net::Url> Match(const std::string& specifier, const Rules& rules);

  Rules imports_;
  std::map<std::string, Rules, std::greater<>> scopes_;
};

}  // namespace web
