#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace css {

struct Declaration;
struct Registration;

// What @property rules say, by name.
using Registrations = std::map<std::string, const Registration*, std::less<>>;

// The computed values of an element's custom properties, in which var() is already substituted.
// It holds those that differ from the parent's, and points to the parent's for the rest.
class CustomProperties {
 public:
  using Ptr = std::shared_ptr<const CustomProperties>;

  // `declared` are the declarations that won the cascade. Returns `inherited` itself if they change
  // nothing. `inherited` is null for the root.
  static Ptr Compute(const Ptr& inherited, std::span<const Declaration* const> declared,
                     const Registrations& registrations);

  // Null if it has no valid value. `all` may be null.
  static const std::string* Find(const CustomProperties* all, std::string_view name);
  // `text` with each var() replaced, or nothing if one has neither a value nor a fallback.
  static std::optional<std::string> Substitute(const CustomProperties* all, std::string_view text);

  // May say no for two that have the same values but got them in different ways.
  static bool AreEqual(const CustomProperties* a, const CustomProperties* b);

 private:
  class Resolver;

  // An empty value is the "guaranteed-invalid" one, which hides the parent's.
  std::map<std::string, std::optional<std::string>, std::less<>> own_;
  // Those of own_ that are registered as not inherited, and do not have their initial value.
  std::vector<std::string> uninherited_;
  Ptr parent_;
  int depth_ = 0;
};

}  // namespace css
