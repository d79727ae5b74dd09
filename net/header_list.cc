#include "net/header_list.h"

#include <algorithm>

#include "base/strings.h"

namespace net {
namespace {

auto Named(std::string_view name) {
  return [name](const Header& header) { return base::EqualsIgnoreCase(header.name, name); };
}

}  // namespace

bool IsToken(std::string_view text) {
  constexpr std::string_view kPunctuation = "!#$%&'*+-.^_`|~";
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return absl::ascii_isalnum(c) || kPunctuation.find(c) != std::string_view::npos;
  });
}

bool IsHeaderValue(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return c == '\0' || c == '\r' || c == '\n'; });
}

bool HeaderList::Has(std::string_view name) const {
  return std::ranges::any_of(headers_, Named(name));
}

std::optional<std::string> HeaderList::Get(std::string_view name) const {
  std::optional<std::string> joined;
  for (const Header& header : headers_) {
    if (!Named(name)(header)) continue;
    if (joined) {
      base::StrAppend(*joined, ", ", header.value);
    } else {
      joined = header.value;
    }
  }
  return joined;
}

std::vector<std::string> HeaderList::GetItems(std::string_view name) const {
  const std::string joined = Get(name).value_or("");
  std::vector<std::string> items;
  for (const std::string_view piece : base::Split(joined, ',')) {
    const std::string_view item = base::Trim(piece, kHttpWhitespace);
    if (!item.empty()) items.emplace_back(item);
  }
  return items;
}

void HeaderList::Append(std::string_view name, std::string_view value) {
  headers_.push_back({std::string(name), std::string(value)});
}

void HeaderList::Set(std::string_view name, std::string_view value) {
  Remove(name);
  Append(name, value);
}

void HeaderList::SetIfMissing(std::string_view name, std::string_view value) {
  if (!Has(name)) Append(name, value);
}

void HeaderList::Remove(std::string_view name) { RemoveIf(Named(name)); }

std::vector<Header> HeaderList::SortAndCombine() const {
  std::vector<Header> sorted = headers_;
  for (Header& header : sorted) header.name = base::ToLower(header.name);
  std::ranges::stable_sort(sorted, {}, &Header::name);

  std::vector<Header> combined;
  for (Header& header : sorted) {
    if (!combined.empty() && combined.back().name == header.name && header.name != "set-cookie") {
      base::StrAppend(combined.back().value, ", ", header.value);
    } else {
      combined.push_back(std::move(header));
    }
  }
  return combined;
}

}  // namespace net
