#include "plugin_proc/plugin_scope.h"

#include "base/strings.h"
#include "plugin_proc/screen.h"
#include "renderer_proc/rendering/animation_frames.h"
#include "renderer_proc/web/console/console.h"
#include "renderer_proc/web/events/install.h"
#include "renderer_proc/web/fetch/install.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "renderer_proc/web/messaging/wire_message.h"
#include "renderer_proc/web/modules/module_map.h"
#include "renderer_proc/web/timers/timers.h"
#include "renderer_proc/web/timing/install.h"
#include "script/bindings.h"

namespace plugin {

using rendering::AnimationFrames;
using script::Value;
using web::WireMessage;

const script::Interface<PluginScope> PluginScope::kInterface("PluginGlobalScope",
                                                             &GlobalScope::kInterface, Declare);

void PluginScope::Declare(script::Members& members) {
  members.OnGlobalObject();
  members.Attribute("self", [](PluginScope& self) { return &self; });
  members.Field("width", &PluginScope::width_);
  members.Field("height", &PluginScope::height_);
  members.Method("draw", &PluginScope::Draw);
  members.Method("postMessage", &PluginScope::PostMessage);
  members.Attribute(
      "oncall", [](PluginScope& self) { return self.on_call_.get(); },
      [](PluginScope& self, const Value& handler) { self.on_call_ = handler; });
  members.Method("requestAnimationFrame", &PluginScope::RequestAnimationFrame);
  members.Method("cancelAnimationFrame", [](PluginScope& self, uint32_t handle) {
    self.Get<AnimationFrames>().Cancel(handle);
  });
  web::DeclareEventHandlers(members, {"message", "messageerror", "error", "unhandledrejection"});
}

void PluginScope::Install(web::Agent& agent, const proto::StartPlugin& start, Screen& screen,
                          Sender send) {
  auto& scope = script::NewGlobal<PluginScope>(agent, start, screen, std::move(send));
  script::Expose(kInterface, web::MessageEvent::kInterface);
  web::InstallConsole(scope, web::ConsoleStyle::kBrowser);
  web::InstallEvents();
  web::InstallTimers(scope);
  web::InstallTiming(scope);
  web::InstallLoading(scope);
  web::InstallModules(scope);
}

PluginScope::PluginScope(web::Agent& agent, const proto::StartPlugin& start, Screen& screen,
                         Sender send)
    : GlobalScope(agent, start.page_url(), base::FromWire(start.time_origin())),
      screen_(screen),
      send_(std::move(send)),
      width_(start.width()),
      height_(start.height()) {}

void PluginScope::Receive(const proto::PageToPlugin& message) {
  if (message.has_start()) return Start(message.start());
  if (message.has_call()) return AnswerCall(message.call());
  web::FireMessage(*this, script::Serialized(std::make_shared<WireMessage>(message.message())));
}

void PluginScope::Start(const proto::StartPlugin& start) {
  RunClassicScript({.text = start.script(), .url = start.script_url()});
  proto::PluginToPage answer;
  answer.set_started(true);
  send_("plugin started", answer);
}

void PluginScope::AnswerCall(const std::string& argument) {
  proto::PluginToPage answer;
  answer.set_failure("The plugin has no oncall function.");
  if (const Value handler = on_call_; handler.is_function()) {
    RunCallback("oncall", handler, [&](const base::JsLane& lane) {
      try {
        const Value result =
            handler.Call(lane, script::Global(), WireMessage(argument).Deserialize().value);
        answer.set_result(WireMessage::Encode(result));
      } catch (const script::Exception& exception) {
        answer.set_failure("The plugin threw " + exception.message());
      }
    });
  }
  send_("result of call", answer);
}

void PluginScope::PostMessage(const Value& value) {
  proto::PluginToPage message;
  message.set_message(WireMessage::Encode(value));
  send_("message from plugin", message);
}

void PluginScope::Draw(const Value& pixels) {
  const size_t wanted = size_t{4} * width_ * height_;
  if (!script::IsArrayBufferView(pixels) || script::BytesOf(pixels).size() != wanted) {
    throw script::TypeError(base::StrCat("The picture must be a typed array of ", wanted,
                                         " bytes: 4 for each of ", width_, " x ", height_,
                                         " pixels."));
  }
  screen_.Show(script::BytesOf(pixels), width_, height_);
}

uint32_t PluginScope::RequestAnimationFrame(const script::Function& callback) {
  screen_.RequestVsync();
  return Get<AnimationFrames>().Request(callback);
}

void PluginScope::RunAnimationFrames(base::TimePoint vsync) { Get<AnimationFrames>().Run(vsync); }

void PluginScope::Trace(script::Tracer& tracer) const {
  GlobalScope::Trace(tracer);
  tracer.Visit(on_call_);
}

}  // namespace plugin
