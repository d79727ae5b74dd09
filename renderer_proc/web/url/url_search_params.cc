#include <unicode/unistr.h>

#include "renderer_proc/web/encoding/decode.h"
#include "renderer_proc/web/url/entry_list.h"
#include "renderer_proc/web/url/pairs_init.h"
#include "renderer_proc/web/url/url_object.h"
#include "script/bindings.h"

namespace web {
namespace {

using Name = const std::string&;
using OptionalValue = const std::optional<std::string>&;

auto Matching(Name name, OptionalValue value) {
  return [&](const auto& pair) { return pair.first == name && (!value || pair.second == *value); };
}

}  // namespace

UrlSearchParams::UrlSearchParams(const std::optional<script::Value>& init) {
  if (!init) return;
  if (!init->is_object()) {
    Parse(init->As<std::string>());
    return;
  }
  ForEachPair(*init, "Sequence initializer must only contain pair elements",
              [this](const script::Value& name, const script::Value& value) {
                pairs_.push_back({name.As<std::string>(), value.As<std::string>()});
              });
}

UrlSearchParams::UrlSearchParams(UrlObject& owner) : owner_(&owner) { Parse(owner.url().search()); }

void UrlSearchParams::Parse(std::string_view query) {
  pairs_ = net::ParseFormEncoded(query.substr(query.starts_with('?') ? 1 : 0));
  for (auto& pair : pairs_) pair = {RepairUtf8(pair.first), RepairUtf8(pair.second)};
}

net::FormPairs& UrlSearchParams::Edit() {
  if (owner_) owner_->DidChangeSearchParams();
  return pairs_;
}

void UrlSearchParams::Declare(script::Members& members) {
  using Self = UrlSearchParams;
  members.Constructor<Self, std::optional<script::Value>>();
  members.Attribute("size", [](Self& self) { return static_cast<uint32_t>(self.pairs_.size()); });
  members.Method("append",
                 [](Self& self, Name name, Name value) { self.Edit().emplace_back(name, value); });
  members.Method("delete", [](Self& self, Name name, OptionalValue value) {
    std::erase_if(self.Edit(), Matching(name, value));
  });
  members.Method("get", [](Self& self, Name name) { return FirstValueOf(self.pairs_, name); });
  members.Method("getAll", [](Self& self, Name name) { return AllValuesOf(self.pairs_, name); });
  members.Method("has", [](Self& self, Name name, OptionalValue value) {
    return std::ranges::any_of(self.pairs_, Matching(name, value));
  });
  members.Method("set",
                 [](Self& self, Name name, Name value) { SetEntry(self.Edit(), name, value); });
  // By UTF-16 code units, as script compares strings.
  members.Method("sort", [](Self& self) {
    std::ranges::stable_sort(self.Edit(), [](const auto& a, const auto& b) {
      return icu::UnicodeString::fromUTF8(a.first) < icu::UnicodeString::fromUTF8(b.first);
    });
  });
  members.Method("toString", &Self::Serialize);
  members.PairIterable([](Self& self, size_t index) { return EntryAt(self.pairs_, index); });
}

const script::Interface<UrlSearchParams> UrlSearchParams::kInterface("URLSearchParams", nullptr,
                                                                     Declare);

}  // namespace web
