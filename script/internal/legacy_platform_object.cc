#include "script/internal/legacy_platform_object.h"

#include "js/Proxy.h"
#include "js/friend/DOMProxy.h"
#include "script/internal/realm.h"

namespace script::internal {
namespace {

using MaybeDescriptor = mozilla::Maybe<JS::PropertyDescriptor>;

constexpr size_t kDeclarationSlot = 1;

// One proxy's Object, and the ways to its properties. Those that script adds live in an ordinary
// object, the expando.
class Properties {
 public:
  explicit Properties(JS::HandleObject proxy) : proxy_(proxy), expando_(Context()) {
    if (const JS::Value& held = js::GetProxyPrivate(proxy); held.isObject())
      expando_ = &held.toObject();
    const auto* declaration = static_cast<const Members::Declaration*>(
        js::GetProxyReservedSlot(proxy, kDeclarationSlot).toPrivate());
    is_for_global_ = declaration->on_global_object;
    self_ = is_for_global_ ? Realm::Current().global_object() : GetWrapped(proxy);
    for (; self_ && declaration; declaration = declaration->parent) {
      if (!indexed_ && declaration->indexed) indexed_ = &*declaration->indexed;
      if (!named_ && declaration->named) named_ = &*declaration->named;
    }
  }

  bool IsIndex(JS::HandleId id) const { return indexed_ && id.isInt(); }

  std::optional<Value> GetIndexed(JS::HandleId id) const {
    const Value item = indexed_->get(*self_, static_cast<size_t>(id.toInt()));
    return item.is_null() ? std::nullopt : std::optional(item);
  }

  MaybeDescriptor GetOwn(JS::HandleId id) const {
    if (IsIndex(id)) return Describe(GetIndexed(id), {.writable = false, .enumerable = true});
    if (expando_) {
      JS::Rooted<MaybeDescriptor> own(Context());
      Check(JS_GetOwnPropertyDescriptorById(Context(), expando_, id, &own));
      if (own.isSome()) return own;
    }
    if (!named_) return {};
    return Describe(GetNamed(id),
                    {.writable = named_->set || is_for_global_, .enumerable = named_->enumerable});
  }

  void Define(JS::HandleId id, JS::Handle<JS::PropertyDescriptor> descriptor,
              JS::ObjectOpResult& result) {
    if (IsIndex(id)) return Check(result.failNoIndexedSetter());
    if (named_ && named_->set && !id.isSymbol()) {
      if (!descriptor.hasValue()) return Check(result.failNotDataDescriptor());
      named_->set(*self_, NameOf(id), ValueOf(descriptor.value()));
      return Check(result.succeed());
    }
    if (!expando_) {
      expando_ = Check(JS_NewObjectWithGivenProto(Context(), nullptr, nullptr));
      js::SetProxyPrivate(proxy_, JS::ObjectValue(*expando_));
    }
    Check(JS_DefinePropertyById(Context(), expando_, id, descriptor, result));
  }

  void Delete(JS::HandleId id, JS::ObjectOpResult& result) const {
    if (IsIndex(id)) return Check(GetIndexed(id) ? result.failCantDelete() : result.succeed());
    if (named_ && GetNamed(id)) {
      if (!named_->remove) return Check(result.failCantDelete());
      named_->remove(*self_, NameOf(id));
    }
    Check(expando_ ? JS_DeletePropertyById(Context(), expando_, id, result) : result.succeed());
  }

  // Whether the object's own property may hide the prototype's, now or later.
  JS::DOMProxyShadowsResult Hides(JS::HandleId id) const {
    using enum JS::DOMProxyShadowsResult;
    if (IsIndex(id) || (named_ && named_->override_builtins)) return Shadows;
    bool is_added = false;
    if (expando_) Check(JS_HasPropertyById(Context(), expando_, id, &is_added));
    return is_added ? Shadows : DoesntShadow;
  }

  void AppendKeys(JS::MutableHandleIdVector keys) const {
    const size_t length = indexed_ ? indexed_->length(*self_) : 0;
    for (size_t i = 0; i < length; ++i) {
      Check(keys.append(JS::PropertyKey::Int(static_cast<int32_t>(i))));
    }
    if (named_ && !is_for_global_) {
      for (const std::string& name : named_->names(*self_)) {
        const Key key(name);
        if (!IsIndex(key) && !IsHidden(key)) Check(keys.append(key));
      }
    }
    if (!expando_) return;
    JS::RootedIdVector own(Context());
    Check(js::GetPropertyKeys(Context(), expando_, JSITER_OWNONLY | JSITER_HIDDEN | JSITER_SYMBOLS,
                              &own));
    Check(keys.appendAll(own));
  }

 private:
  static std::string NameOf(JS::HandleId id) {
    return id.isInt() ? std::to_string(id.toInt()) : ToUtf8(id.toString());
  }

  static MaybeDescriptor Describe(const std::optional<Value>& value, Value::Flags flags) {
    if (!value) return {};
    JS::PropertyAttributes attributes = {JS::PropertyAttribute::Configurable};
    if (flags.writable) attributes += JS::PropertyAttribute::Writable;
    if (flags.enumerable) attributes += JS::PropertyAttribute::Enumerable;
    return mozilla::Some(JS::PropertyDescriptor::Data(FromRaw(value->raw()), attributes));
  }

  // The opposite of Web IDL's "named property visibility algorithm".
  bool IsHidden(JS::HandleId id) const {
    bool found = false;
    if (expando_) Check(JS_HasPropertyById(Context(), expando_, id, &found));
    if (found || named_->override_builtins) return found;
    const JS::RootedObject prototype(Context(), js::GetStaticPrototype(proxy_));
    if (prototype) Check(JS_HasPropertyById(Context(), prototype, id, &found));
    return found;
  }

  std::optional<Value> GetNamed(JS::HandleId id) const {
    if (id.isSymbol() || IsHidden(id)) return std::nullopt;
    return named_->get(*self_, NameOf(id));
  }

  JS::HandleObject proxy_;
  JS::RootedObject expando_;
  Object* self_ = nullptr;
  bool is_for_global_ = false;
  const IndexedProperties* indexed_ = nullptr;
  const NamedProperties* named_ = nullptr;
};

class Handler final : public js::BaseProxyHandler {
 public:
  constexpr Handler() : js::BaseProxyHandler(&kLegacyPlatformObjectClass) {}

  bool getOwnPropertyDescriptor(JSContext*, JS::HandleObject proxy, JS::HandleId id,
                                JS::MutableHandle<MaybeDescriptor> descriptor) const override {
    return Guard([&] { descriptor.set(Properties(proxy).GetOwn(id)); });
  }

  // A short cut for `list[i]`; the base class would get there through a descriptor.
  bool get(JSContext* cx, JS::HandleObject proxy, JS::HandleValue receiver, JS::HandleId id,
           JS::MutableHandleValue result) const override {
    if (id.isInt()) {
      const Properties properties(proxy);
      std::optional<Value> item;
      if (properties.IsIndex(id) && !Guard([&] { item = properties.GetIndexed(id); })) return false;
      if (item) {
        result.set(FromRaw(item->raw()));
        return true;
      }
    }
    return BaseProxyHandler::get(cx, proxy, receiver, id, result);
  }

  bool defineProperty(JSContext*, JS::HandleObject proxy, JS::HandleId id,
                      JS::Handle<JS::PropertyDescriptor> descriptor,
                      JS::ObjectOpResult& result) const override {
    return Guard([&] { Properties(proxy).Define(id, descriptor, result); });
  }
  bool ownPropertyKeys(JSContext*, JS::HandleObject proxy,
                       JS::MutableHandleIdVector keys) const override {
    return Guard([&] { Properties(proxy).AppendKeys(keys); });
  }
  bool delete_(JSContext*, JS::HandleObject proxy, JS::HandleId id,
               JS::ObjectOpResult& result) const override {
    return Guard([&] { Properties(proxy).Delete(id, result); });
  }

  bool getPrototypeIfOrdinary(JSContext*, JS::HandleObject proxy, bool* is_ordinary,
                              JS::MutableHandleObject prototype) const override {
    *is_ordinary = true;
    prototype.set(js::GetStaticPrototype(proxy));
    return true;
  }
  bool preventExtensions(JSContext*, JS::HandleObject, JS::ObjectOpResult& result) const override {
    return result.failCantPreventExtensions();
  }
  bool isExtensible(JSContext*, JS::HandleObject, bool* extensible) const override {
    *extensible = true;
    return true;
  }

  void trace(JSTracer* tracer, JSObject* proxy) const override { TraceWrapped(tracer, proxy); }
  bool finalizeInBackground(const JS::Value&) const override { return false; }
  void finalize(JS::GCContext* context, JSObject* proxy) const override {
    FinalizeWrapped(context, proxy);
  }
};

constexpr Handler kHandler;

// With this the engine's inline caches go straight to the prototype for `list.length` or
// `style.left`, as they do for an ordinary object.
bool TellEngineOfProxies() {
  const auto check = [](JSContext*, JS::HandleObject proxy, JS::HandleId id) {
    auto result = JS::DOMProxyShadowsResult::ShadowCheckFailed;
    Guard([&] { result = Properties(proxy).Hides(id); });
    return result;
  };
  JS::SetDOMProxyInformation(kHandler.family(), check, nullptr);
  return true;
}

}  // namespace

const JSClass kLegacyPlatformObjectClass = PROXY_CLASS_DEF("Object", JSCLASS_HAS_RESERVED_SLOTS(2));

JSObject* NewLegacyPlatformObject(const Members::Declaration& declaration,
                                  JS::HandleObject prototype) {
  [[maybe_unused]] static const bool is_engine_told = TellEngineOfProxies();
  JSObject* proxy =
      Check(js::NewProxyObject(Context(), &kHandler, JS::UndefinedHandleValue, prototype,
                               js::ProxyOptions().setClass(&kLegacyPlatformObjectClass)));
  js::SetProxyReservedSlot(proxy, kDeclarationSlot,
                           JS::PrivateValue(const_cast<Members::Declaration*>(&declaration)));
  return proxy;
}

}  // namespace script::internal
