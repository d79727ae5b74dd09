#include "renderer_proc/web/fetch/headers.h"

#include "base/strings.h"
#include "net/safelists.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/url/pairs_init.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

const std::string& ValidName(const std::string& name) {
  if (!net::IsToken(name)) throw script::TypeError("Invalid name");
  return name;
}

}  // namespace

bool Headers::MayWrite(const std::string& name, std::string_view value) const {
  ValidName(name);
  if (!net::IsHeaderValue(value)) throw script::TypeError("Invalid value");
  switch (guard_) {
    case Guard::kImmutable:
      throw script::TypeError("Headers are immutable");
    case Guard::kRequest:
      return !net::IsForbiddenRequestHeader(name, value);
    case Guard::kRequestNoCors:
      return net::IsCorsSafelistedRequestHeader(name, value) &&
             !base::EqualsIgnoreCase(name, "Range");
    case Guard::kResponse:
      return !net::IsForbiddenResponseHeader(name);
    case Guard::kNone:
      break;
  }
  return true;
}

net::HeaderList& Headers::Edit() {
  sorted_.reset();
  return list_;
}

const std::vector<net::Header>& Headers::Sorted() {
  if (!sorted_) sorted_ = list_.SortAndCombine();
  return *sorted_;
}

void Headers::Append(const std::string& name, std::string_view value) {
  value = base::Trim(value, net::kHttpWhitespace);
  // Two safe values may make an unsafe one.
  const auto earlier = guard_ == Guard::kRequestNoCors ? list_.Get(name) : std::nullopt;
  if (MayWrite(name, earlier ? base::StrCat(*earlier, ", ", value) : value))
    Edit().Append(name, value);
}

void Headers::Fill(const Value& init) {
  if (!init.is_object()) {
    throw script::TypeError(
        "The provided value is not of type '(record<ByteString, ByteString> or "
        "sequence<sequence<ByteString>>)'.");
  }
  ForEachPair(init, "Invalid value", [this](const Value& name, const Value& value) {
    const ByteString converted_name = name.As<ByteString>();
    Append(converted_name.bytes, value.As<ByteString>().bytes);
  });
}

void Headers::Declare(script::Members& members) {
  using Text = const ByteString&;
  members.Constructor([](const std::optional<Value>& init) -> Headers& {
    auto& headers = script::New<Headers>(Guard::kNone);
    if (init) headers.Fill(*init);
    return headers;
  });
  members.Method(
      "append", [](Headers& self, Text name, Text value) { self.Append(name.bytes, value.bytes); });
  members.Method("delete", [](Headers& self, Text name) {
    if (self.MayWrite(name.bytes, "") || self.guard_ == Guard::kRequestNoCors)
      self.Edit().Remove(name.bytes);
  });
  members.Method("get", [](Headers& self, Text name) {
    const std::optional<std::string> value = self.list_.Get(ValidName(name.bytes));
    return value ? std::optional(ByteString{*value}) : std::nullopt;
  });
  members.Method("getSetCookie", [](Headers& self) {
    std::vector<ByteString> cookies;
    for (const auto& [name, value] : self.Sorted()) {
      if (name == "set-cookie") cookies.push_back({value});
    }
    return cookies;
  });
  members.Method("has",
                 [](Headers& self, Text name) { return self.list_.Has(ValidName(name.bytes)); });
  members.Method("set", [](Headers& self, Text name, Text given) {
    const std::string_view value = base::Trim(given.bytes, net::kHttpWhitespace);
    if (self.MayWrite(name.bytes, value)) self.Edit().Set(name.bytes, value);
  });
  members.PairIterable(
      [](Headers& self, size_t index) -> std::optional<std::pair<ByteString, ByteString>> {
        if (index >= self.Sorted().size()) return std::nullopt;
        const auto& [name, value] = self.Sorted()[index];
        return std::pair(ByteString{name}, ByteString{value});
      });
}

const script::Interface<Headers> Headers::kInterface("Headers", nullptr, Declare);

}  // namespace web
