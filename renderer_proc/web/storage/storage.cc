#include "renderer_proc/web/storage/storage.h"

#include <cstring>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/storage/cached_area.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;
using Text = std::u16string;
using MaybeText = std::optional<Text>;

std::string ToBytes(const Text& text) {
  return {reinterpret_cast<const char*>(text.data()), text.size() * sizeof(char16_t)};
}

Text ToText(const std::string& bytes) {
  Text text(bytes.size() / sizeof(char16_t), 0);
  std::memcpy(text.data(), bytes.data(), text.size() * sizeof(char16_t));
  return text;
}

MaybeText TextIf(bool is_set, const std::string& bytes) {
  return is_set ? MaybeText(ToText(bytes)) : std::nullopt;
}

class Storage : public script::Object {
 public:
  static const script::Interface<Storage> kInterface;

  Storage(GlobalScope& scope, proto::StorageKind kind) : area_(scope, kind) {}
  CachedArea& area() { return area_; }

 private:
  static void Declare(script::Members& members);
  static script::NamedProperties Properties();

  // Chromium: the order of keys is that of a hash table. Here it is fixed.
  MaybeText Key(uint32_t index) {
    const std::string* key = area_.KeyAt(index);
    return key ? MaybeText(ToText(*key)) : std::nullopt;
  }

  MaybeText GetItem(const Text& key) {
    const std::optional<std::string> value = area_.map().Get(ToBytes(key));
    return value ? MaybeText(ToText(*value)) : std::nullopt;
  }

  void SetItem(const Text& key, const Text& value) {
    proto::StorageItem item;
    item.set_key(ToBytes(key));
    item.set_value(ToBytes(value));
    if (area_.Change(std::move(item))) return;
    throw script::DomException(
        "QuotaExceededError",
        "Setting the value of '" + Value::From(key).As<std::string>() + "' exceeded the quota.");
  }

  void RemoveItem(const Text& key) {
    proto::StorageItem item;
    item.set_key(ToBytes(key));
    area_.Change(std::move(item));
  }

  CachedArea area_;
};

const script::Interface<Storage> Storage::kInterface("Storage", nullptr, Declare);

void Storage::Declare(script::Members& members) {
  members.Attribute("length", [](Storage& self) { return self.area_.map().items().size(); });
  members.Method("key", &Storage::Key);
  members.Method("getItem", &Storage::GetItem);
  members.Method("setItem", &Storage::SetItem);
  members.Method("removeItem", &Storage::RemoveItem);
  members.Method("clear", [](Storage& self) { self.area_.Change({}); });
  members.Named(Properties());
}

script::NamedProperties Storage::Properties() {
  static constexpr auto kSelf = [](Object& self) -> Storage& {
    return static_cast<Storage&>(self);
  };
  static constexpr auto kKey = [](const std::string& name) { return Value::From(name).As<Text>(); };
  const auto names = [](Object& self) {
    std::vector<std::string> keys;
    for (const auto& [key, value] : kSelf(self).area_.map().items()) {
      keys.push_back(Value::From(ToText(key)).As<std::string>());
    }
    return keys;
  };
  const auto get = [](Object& self, const std::string& name) -> std::optional<Value> {
    const MaybeText value = kSelf(self).GetItem(kKey(name));
    return value ? std::optional(Value::From(*value)) : std::nullopt;
  };
  const auto set = [](Object& self, const std::string& name, const Value& value) {
    if (name != "length") kSelf(self).SetItem(kKey(name), value.As<Text>());
  };
  const auto remove = [](Object& self, const std::string& name) {
    kSelf(self).RemoveItem(kKey(name));
  };
  return {names, get, set, remove};
}

class StorageEvent : public Event {
 public:
  static const script::Interface<StorageEvent> kInterface;

  struct Init : EventInit {
    MaybeText key;
    MaybeText old_value;
    MaybeText new_value;
    std::string url;
    script::Root<Storage> area;

    void ReadFrom(const script::Dictionary& options) {
      EventInit::ReadFrom(options);
      key = options.Get("key").As<script::Nullable<Text>>();
      new_value = options.Get("newValue").As<script::Nullable<Text>>();
      old_value = options.Get("oldValue").As<script::Nullable<Text>>();
      area = options.Get("storageArea").As<Storage*>();
      options.Read("url", url);
    }
  };

  StorageEvent(std::string type, const Init& init)
      : Event(std::move(type), init),
        key_(init.key),
        old_value_(init.old_value),
        new_value_(init.new_value),
        url_(init.url),
        area_(init.area) {}

  void Trace(script::Tracer& tracer) const override {
    Event::Trace(tracer);
    tracer.Visit(area_);
  }

 private:
  MaybeText key_;
  MaybeText old_value_;
  MaybeText new_value_;
  std::string url_;
  Storage* area_;
};

const script::Interface<StorageEvent> StorageEvent::kInterface(
    "StorageEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<StorageEvent, std::string, StorageEvent::Init>();
      members.Field("key", &StorageEvent::key_);
      members.Field("oldValue", &StorageEvent::old_value_);
      members.Field("newValue", &StorageEvent::new_value_);
      members.Field("url", &StorageEvent::url_);
      members.Field("storageArea", &StorageEvent::area_);
    });

struct Areas : script::Object {
  explicit Areas(GlobalScope& scope)
      : local(&script::New<Storage>(scope, proto::STORAGE_LOCAL)),
        session(&script::New<Storage>(scope, proto::STORAGE_SESSION)) {}
  void Trace(script::Tracer& tracer) const override { tracer.Visit(local, session); }

  Storage* local;
  Storage* session;
};

}  // namespace

void InstallStorage(GlobalScope& window) {
  script::Expose(Storage::kInterface, StorageEvent::kInterface);
  script::ExtendGlobal([&window](script::Members& global) {
    global.Lazy("localStorage", [&window] { return window.Get<Areas>().local; });
    global.Lazy("sessionStorage", [&window] { return window.Get<Areas>().session; });
  });
}

void DidChangeStorage(GlobalScope& window, const proto::StorageEvent& change) {
  Storage& storage = *window.Get<Areas>().local;
  storage.area().ApplyOthersChange(change);
  if (change.is_correction()) return;
  const proto::StorageItem& item = change.item();
  const StorageEvent::Init init = {{},
                                   TextIf(item.has_key(), item.key()),
                                   TextIf(change.has_old_value(), change.old_value()),
                                   TextIf(item.has_value(), item.value()),
                                   change.url(),
                                   storage};
  window.Fire(script::New<StorageEvent>("storage", init));
}

void DidConfirmStorage(GlobalScope& window, uint64_t number) {
  window.Get<Areas>().local->area().Confirm(number);
}

}  // namespace web
