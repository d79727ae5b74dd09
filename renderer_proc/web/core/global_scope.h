#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "renderer_proc/loop/event_loop.h"
#include "renderer_proc/web/core/services.h"
#include "renderer_proc/web/events/event_target.h"
#include "script/convert.h"
#include "script/engine.h"

namespace proto {
class Settings;
}

namespace web {

class Agent;

// What a window and a worker's global object have in common: HTML's WindowOrWorkerGlobalScope and
// its environment settings object. Make one with script::NewGlobal, on its agent's thread.
class GlobalScope : public EventTarget {
 public:
  static const script::Interface<GlobalScope> kInterface;

  // The calling thread's.
  static GlobalScope& Current();

  GlobalScope(Agent& agent, std::string url, base::TimePoint time_origin);

  Agent& agent() const { return agent_; }
  loop::EventLoop& loop() const { return loop_; }
  const Services& services() const { return services_; }
  base::Clock& clock() const { return services_.process.clock(); }
  const proto::Settings& settings() const;
  // While the result is held, the run does not end.
  base::KeepAlive KeepRunAlive() const { return base::KeepAlive(services_.process.activity()); }
  // Seeded by --seed, if that was given.
  std::mt19937_64& random();

  // The page's or worker's address, and what relative URLs are resolved against.
  const std::string& url() const { return url_; }
  void set_url(std::string url) { url_ = std::move(url); }
  virtual std::string base_url() const { return url_; }

  // A DOMHighResTimeStamp: milliseconds since the time origin, as coarse as Chromium's.
  double ToTimestamp(base::TimePoint time) const;
  // performance.now(). On the virtual clock, reading it lets a little time pass.
  double Now();
  base::TimePoint time_origin() const { return time_origin_; }

  // This realm's one T, an Object that is made on first use as T(*this) and never collected.
  template <typename T>
  T& Get() {
    if (T* existing = Find<T>()) return *existing;
    T& made = script::New<T>(*this);
    Keep(SlotOf<T>(), made);
    return made;
  }
  // For a T that needs other arguments: makes it now, so that Find returns it.
  template <typename T, typename... Args>
  T& Attach(Args&&... args) {
    T& made = script::New<T>(std::forward<Args>(args)...);
    Keep(SlotOf<T>(), made);
    return made;
  }
  template <typename T>
  T* Find() const {
    const size_t slot = SlotOf<T>();
    return slot < singletons_.size() ? static_cast<T*>(singletons_[slot]) : nullptr;
  }

  // Calls a script's callback as HTML does: an exception is reported, and microtasks run if the
  // stack is then empty. Returns nothing if it threw. `name` says in the trace what kind it is.
  template <typename... Args>
  std::optional<script::Value> InvokeCallback(std::string_view name, const script::Value& callback,
                                              const script::Value& self, const Args&... args) {
    return ApplyCallback(name, callback, self,
                         std::array<script::Value, sizeof...(Args)>{script::Value::From(args)...});
  }
  std::optional<script::Value> ApplyCallback(std::string_view name, const script::Value& callback,
                                             const script::Value& self,
                                             std::span<const script::Value> args);
  // The same, where `call` makes the call itself, as when it wants what is thrown.
  void RunCallback(std::string_view name, const script::Value& callback,
                   absl::FunctionRef<void(const base::JsLane&)> call);
  // The same for a script. Returns false if it threw.
  bool RunClassicScript(const script::Source& source);

  // An outermost callback or script that took a while, with its microtasks.
  struct LongScript {
    std::string_view kind;   // "timer callback", "script", ...
    script::Value callback;  // Undefined for a script.
    std::string_view url;    // Only for a script.
    base::TimePoint start;
    base::TimePoint end;
  };
  void OnLongScript(std::function<void(const LongScript&)> observer) {
    on_long_script_ = std::move(observer);
  }

  // HTML's "report an exception": fires `error`, then tells the console unless that is cancelled.
  void ReportException(const script::Exception& exception);

  // A line from the browser itself on the page's console, such as why a load failed.
  void Warn(std::string_view text);

  void Trace(script::Tracer& tracer) const override;

 protected:
  // Gets each error that no listener cancelled. A worker passes it to its parent.
  virtual void ReportUncaught(const script::Exception& exception);

 private:
  static size_t NewSlot();
  template <typename T>
  static size_t SlotOf() {
    static const size_t slot = NewSlot();
    return slot;
  }
  void Keep(size_t slot, script::Object& object);
  void DidRunScript(std::string_view kind, const script::Value& callback, std::string_view url,
                    base::TimePoint start);

  Agent& agent_;
  loop::EventLoop& loop_;
  const Services& services_;
  std::string url_;
  base::TimePoint time_origin_;
  std::vector<script::Object*> singletons_;
  std::function<void(const LongScript&)> on_long_script_;
  bool is_reporting_exception_ = false;
};

}  // namespace web
