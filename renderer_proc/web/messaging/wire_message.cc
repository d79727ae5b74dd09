#include "renderer_proc/web/messaging/wire_message.h"

#include <algorithm>

#include "renderer_proc/web/file/blob.h"
#include "renderer_proc/web/messaging/message_port.h"
#include "script/convert.h"
#include "script/dom_exception.h"

namespace web {
namespace {

using script::Object;
using script::Value;
using Objects = std::vector<script::Root<Object>>;

template <typename... Fields>
Value ListOf(const Fields&... fields) {
  return Value::From(std::vector{Value::From(fields)...});
}

// An object of the platform's, as a list of plain values. Undefined if it cannot be sent.
Value Describe(Object& object, const Objects& ports) {
  const auto port = std::ranges::find(ports, &object, &script::Root<Object>::get);
  if (port != ports.end()) return ListOf("port", static_cast<double>(port - ports.begin()));
  if (const auto* error = script::Cast<script::DomExceptionObject>(&object)) {
    return ListOf("exception", error->name(), error->message());
  }
  const auto* blob = script::Cast<Blob>(&object);
  if (!blob) return {};
  const Value bytes = script::NewArrayBuffer(*blob->bytes());
  const auto* file = script::Cast<File>(blob);
  return file ? ListOf("file", bytes, blob->type(), file->name(), file->last_modified())
              : ListOf("blob", bytes, blob->type());
}

Object* Revive(const Value& list, const Objects& ports) {
  const auto text = [&list](uint32_t index) { return list.Get(index).As<std::string>(); };
  const std::string kind = text(0);
  if (kind == "port") {
    const auto index = list.Get(1).As<uint32_t>();
    return index < ports.size() ? ports[index].get() : nullptr;
  }
  if (kind == "exception") return &script::New<script::DomExceptionObject>(text(1), text(2));
  const auto bytes =
      std::make_shared<const std::string>(list.Get(1).As<script::BufferSource>().bytes);
  if (kind == "blob") return &script::New<Blob>(bytes, text(2));
  return &script::New<File>(bytes, text(2), text(3), list.Get(4).As<double>());
}

std::string Write(const Value& value, const Objects& ports) {
  return script::WriteBytes(value, [&ports](Object& object) { return Describe(object, ports); });
}

}  // namespace

std::string WireMessage::Encode(const Value& value) { return Write(value, {}); }

std::shared_ptr<WireMessage> WireMessage::From(const script::Serialized& message) {
  if (message.foreign()) return std::static_pointer_cast<WireMessage>(message.foreign());
  auto wire = std::make_shared<WireMessage>("");
  try {
    const script::Serialized::Result copy = message.Deserialize();
    wire->bytes = Write(copy.value, copy.transferred);
    for (Object* object : copy.transferred) {
      if (auto* port = script::Cast<MessagePort>(object)) wire->ports.push_back(port->TakePipe());
    }
  } catch (const script::Exception&) {
    wire->bytes.clear();
  }
  return wire;
}

script::Serialized::Result WireMessage::Deserialize() {
  Objects made;
  for (PipeEnd& pipe : ports) made.emplace_back(script::New<MessagePort>(std::move(pipe)));
  const Value value =
      script::ReadBytes(bytes, [&made](const Value& list) { return Revive(list, made); });
  return {value, std::move(made)};
}

}  // namespace web
