#pragma once

#include <functional>

#include "proto/plugin.pb.h"
#include "renderer_proc/web/core/global_scope.h"

namespace plugin {

class Screen;

// A plugin's global object.
class PluginScope : public web::GlobalScope {
 public:
  static const script::Interface<PluginScope> kInterface;
  using Sender = std::function<void(std::string_view name, proto::PluginToPage&)>;

  // Makes the calling thread's, with all its APIs.
  static void Install(web::Agent& agent, const proto::StartPlugin& start, Screen& screen,
                      Sender send);
  static PluginScope& Current() { return static_cast<PluginScope&>(GlobalScope::Current()); }

  PluginScope(web::Agent& agent, const proto::StartPlugin& start, Screen& screen, Sender send);

  // Each of these is a task.
  void Receive(const proto::PageToPlugin& message);
  void RunAnimationFrames(base::TimePoint vsync);

  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);
  void Start(const proto::StartPlugin& start);
  void AnswerCall(const std::string& argument);
  void PostMessage(const script::Value& value);
  void Draw(const script::Value& pixels);
  uint32_t RequestAnimationFrame(const script::Function& callback);

  Screen& screen_;
  Sender send_;
  uint32_t width_;
  uint32_t height_;
  script::Traced on_call_ = script::Value::Null();
};

}  // namespace plugin
