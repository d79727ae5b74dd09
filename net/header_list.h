#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// https://fetch.spec.whatwg.org/#terminology-headers
namespace net {

constexpr std::string_view kHttpWhitespace = " \t\r\n";

// What a method or a header's name must be.
bool IsToken(std::string_view text);
// What a header's value must be, once white space is trimmed from its ends.
bool IsHeaderValue(std::string_view text);

struct Header {
  std::string name;
  std::string value;
  bool operator==(const Header&) const = default;
};

// Headers in the order given. Names are compared without regard to case.
class HeaderList {
 public:
  HeaderList() = default;
  HeaderList(std::initializer_list<Header> headers) : headers_(headers) {}

  bool Has(std::string_view name) const;
  // All values of that name, joined by a comma and a space.
  std::optional<std::string> Get(std::string_view name) const;
  // The items of a list such as "no-cache, max-age=0".
  std::vector<std::string> GetItems(std::string_view name) const;

  void Append(std::string_view name, std::string_view value);
  void Set(std::string_view name, std::string_view value);
  void SetIfMissing(std::string_view name, std::string_view value);
  void Remove(std::string_view name);
  void RemoveIf(const auto& predicate) { std::erase_if(headers_, predicate); }

  // What script iterates over: names in lower case and in order, each once except Set-Cookie.
  std::vector<Header> SortAndCombine() const;

  auto begin() const { return headers_.begin(); }
  auto end() const { return headers_.end(); }

 private:
  std::vector<Header> headers_;
};

}  // namespace net
