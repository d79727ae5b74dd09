#include "renderer_proc/web/messaging/install.h"

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/load.h"
#include "renderer_proc/web/messaging/broadcast_channel.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "renderer_proc/web/messaging/message_port.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

Value StructuredClone(const Value& value, const script::Dictionary& options) {
  std::vector<Value> transfer;
  options.Read("transfer", transfer);
  return SerializeMessage(value, transfer).Deserialize().value;
}

std::string ParseTargetOrigin(const std::string& text, const std::string& own_origin) {
  if (text == "*" || text == "/") return own_origin;
  const std::optional<net::Url> url = net::Url::Parse(text);
  if (!url) {
    throw script::DomException("SyntaxError",
                               "Invalid target origin '" + text + "' in a call to 'postMessage'.");
  }
  return url->origin();
}

// HTML, "window post message steps". The second argument is an origin, or an object of options.
void PostToWindow(GlobalScope& window, const Value& message, const std::optional<Value>& second,
                  std::optional<std::vector<Value>> list) {
  std::string target_origin = "/";
  std::vector<Value> transfer = std::move(list).value_or(std::vector<Value>());
  const Value options = second.value_or(Value());
  if (script::CurrentArgumentCount() <= 2 && (options.is_object() || options.is_nullish())) {
    script::Dictionary(options).Read("transfer", transfer);
    script::Dictionary(options).Read("targetOrigin", target_origin);
  } else {
    target_origin = options.As<std::string>();
  }

  std::string origin = UrlOf(window).origin();
  target_origin = ParseTargetOrigin(target_origin, origin);
  script::Serialized serialized = SerializeMessage(message, transfer);
  if (target_origin != origin) {
    return window.Warn("postMessage: the target origin provided ('" + target_origin +
                       "') does not match the recipient window's origin ('" + origin + "').");
  }
  window.loop().QueueTask(
      loop::TaskSource::kPostedMessage, "window message",
      [&window, serialized = std::move(serialized), origin = std::move(origin)] {
        FireMessage(window, serialized, {.origin = origin, .source = window});
      });
}

}  // namespace

void InstallMessaging() {
  script::Expose(MessageChannel::kInterface, MessagePort::kInterface, MessageEvent::kInterface,
                 BroadcastChannel::kInterface);
  script::ExtendGlobal(
      [](script::Members& global) { global.Function("structuredClone", StructuredClone); });
}

void InstallWindowMessaging() {
  script::ExtendGlobal([](script::Members& global) { global.Method("postMessage", PostToWindow); });
}

}  // namespace web
