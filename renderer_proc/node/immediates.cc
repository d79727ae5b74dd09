#include "renderer_proc/node/immediates.h"

#include "script/bindings.h"

namespace node {

using script::Value;

class Immediate : public Handle {
 public:
  static const script::Interface<Immediate> kInterface;
  using Handle::Handle;

  const trace::Id trace_id = trace::NewId();
};

const script::Interface<Immediate> Immediate::kInterface("Immediate", &Handle::kInterface);

namespace {

constexpr loop::TaskSource kPhase = loop::TaskSource::kCheckPhase;

void Clear(const std::optional<Value>& value) {
  auto* immediate = script::Cast<Immediate>(value.value_or(Value()));
  if (!immediate || !immediate->is_active()) return;
  immediate->SetActive(false);
  trace::Drop(immediate->trace_id);
}

}  // namespace

Immediates::Immediates(NodeScope& scope) : scope_(scope) {
  script::ExtendGlobal([this](script::Members& global) {
    global.Function("setImmediate", &Immediates::Set, *this);
    global.Function("clearImmediate", Clear);
  });
}

Immediate& Immediates::Set(const Value& callback, const script::Rest<Value>& arguments) {
  RequireCallback(callback);
  auto& immediate = script::New<Immediate>(referenced_count_, callback, arguments);
  immediate.SetActive(true);
  queue_.push_back(&immediate);
  trace::Enqueue(NameOf(kPhase), immediate.trace_id);
  return immediate;
}

void Immediates::RunPhase() {
  for (size_t count = queue_.size(); count > 0; --count) {
    Immediate& immediate = *queue_.front();
    queue_.pop_front();
    if (!immediate.is_active()) continue;
    immediate.SetActive(false);
    loop::Task task = {loop::QueueOf(kPhase), "setImmediate",
                       [&] { immediate.Run("immediate callback", [] {}); }, 0, immediate.trace_id};
    scope_.loop().RunTask(task, kPhase, scope_.clock().Now());
  }
}

void Immediates::Trace(script::Tracer& tracer) const { tracer.Visit(queue_); }

}  // namespace node
