#include "renderer_proc/web/workers/shared_worker.h"

#include "proto/renderer.pb.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/messaging/message_port.h"
#include "renderer_proc/web/workers/worker.h"
#include "script/bindings.h"

namespace web {

using script::Value;

const script::Interface<SharedWorker> SharedWorker::kInterface(
    "SharedWorker", &EventTarget::kInterface, [](script::Members& members) {
      members.Constructor<SharedWorker, const std::string&, const std::optional<Value>&>();
      members.Attribute("port", &SharedWorker::port);
      DeclareEventHandlers(members, {"error"});
    });

SharedWorker::SharedWorker(const std::string& url_text,
                           const std::optional<Value>& name_or_options) {
  const Value second = name_or_options.value_or(Value());
  const WorkerOptions options = second.is_object() || second.is_nullish()
                                    ? second.As<WorkerOptions>()
                                    : WorkerOptions{second.As<std::string>()};
  const net::Url url = ResolveWorkerUrl(url_text);
  auto [ours, workers] = PipeEnd::NewPipe();
  port_ = &script::New<MessagePort>(std::move(ours));

  GlobalScope& scope = GlobalScope::Current();
  PortBridge& bridge = scope.services().agents.ports;
  const auto on_failure = [inbox = scope.loop().inbox(), weak = script::Weak<SharedWorker>(*this)] {
    inbox->Post(loop::TaskSource::kDomManipulation, "worker error", [weak] {
      if (SharedWorker* self = weak.get()) self->Fire("error", {.cancelable = true});
    });
  };
  proto::RendererToBrowser message;
  proto::SharedWorker& request = *message.mutable_connect_shared_worker();
  request.set_url(url.href());
  request.set_name(options.name);
  request.set_is_module(options.is_module);
  request.set_port(bridge.Add(std::move(workers), on_failure));
  scope.services().browser.Send("connect to a shared worker", message);
  bridge.Start(request.port());
}

void SharedWorker::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(port_);
}

}  // namespace web
