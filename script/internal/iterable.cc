#include "script/internal/iterable.h"

#include "js/Realm.h"
#include "script/internal/spidermonkey.h"

namespace script::internal {
namespace {

enum class Yield { kKeys, kValues, kEntries };

class PairIterator : public Object {
 public:
  static const Interface<PairIterator> kInterface;

  PairIterator(Object& target, const Members::PairGetter& get, Yield yield)
      : target_(&target), get_(get), yield_(yield) {}

  Value Next() {
    const auto pair = get_(*target_, index_);
    Value item;
    if (pair) {
      ++index_;
      item = yield_ == Yield::kKeys     ? pair->first
             : yield_ == Yield::kValues ? pair->second
                                        : Value::From(*pair);
    }
    Value result = Value::NewObject();
    result.Define("value", item);
    result.Define("done", Value::From(!pair));
    return result;
  }

  void Trace(Tracer& tracer) const override { tracer.Visit(target_); }

 private:
  Object* target_;
  const Members::PairGetter& get_;
  Yield yield_;
  size_t index_ = 0;
};

const Interface<PairIterator> PairIterator::kInterface("Iterator", nullptr, [](Members& members) {
  members.Method("next", &PairIterator::Next);
  PrototypeOf(kInterface).SetPrototype(ValueOf(Check(JS::GetRealmIteratorPrototype(Context()))));
});

// The methods are the same for every interface, so `this` is checked here and not by its type.
class PairMethod final : public Native {
 public:
  // With nothing to yield, it is forEach.
  PairMethod(const Members::Declaration& declaration, std::optional<Yield> yield)
      : Native(yield ? 0 : 1, false), declaration_(declaration), yield_(yield) {}

  void Invoke(Call& call) const override {
    Object& self = call.Self(*declaration_.interface);
    const Members::PairGetter& get = declaration_.pair_getter;
    if (yield_) return call.Return(New<PairIterator>(self, get, *yield_).wrapper().raw());

    const Function callback = Converter<Function>::FromJs(call.Argument(0));
    const Value receiver(call.Argument(1));
    const base::JsLane lane("forEach");
    for (size_t index = 0; const auto pair = get(self, index); ++index) {
      callback.Call(lane, receiver, pair->second, pair->first, self);
    }
  }

 private:
  const Members::Declaration& declaration_;
  std::optional<Yield> yield_;
};

void DeclarePairMethods(Members::Declaration& declaration) {
  const auto add = [&](const char* name, std::optional<Yield> yield) {
    declaration.members.push_back({.kind = Members::Kind::kMethod,
                                   .name = name,
                                   .interface_name = declaration.name,
                                   .native = std::make_unique<PairMethod>(declaration, yield)});
  };
  add("entries", Yield::kEntries);
  add("forEach", std::nullopt);
  add("keys", Yield::kKeys);
  add("values", Yield::kValues);
  add("Symbol.iterator", Yield::kEntries);
}

}  // namespace

void DefineIteration(Members::Declaration& declaration) {
  if (declaration.pair_getter) DeclarePairMethods(declaration);
  if (!declaration.indexed && !declaration.is_array_iterable) return;

  // An array's own methods work on anything with a length and indices.
  const Value array = ValueOf(Check(JS::GetRealmArrayPrototype(Context())));
  declaration.prototype.Define("Symbol.iterator", array.Get("values"), kHidden);
  if (!declaration.is_array_iterable) return;
  for (const char* name : {"entries", "keys", "values", "forEach"}) {
    declaration.prototype.Define(name, array.Get(name));
  }
}

}  // namespace script::internal
