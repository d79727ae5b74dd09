#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "renderer_proc/web/events/abort_signal.h"
#include "script/exception.h"

namespace web {

// The text of a content attribute such as onclick="...", until it is compiled.
struct HandlerSource {
  std::string body;
  script::Location location;
};

// DOM's "event listener". An event handler is one too, so it keeps its place among the others.
struct Listener {
  script::Traced callback;
  bool capture = false;
  bool passive = false;
  bool once = false;
  bool is_handler = false;
  bool removed = false;
  std::unique_ptr<HandlerSource> source;
  AbortSignal* signal = nullptr;
  AbortSignal::AlgorithmId abort_algorithm = {};

  void Trace(script::Tracer& tracer) const { tracer.Visit(callback, signal); }
};

// DOM's "default passive value".
bool IsPassiveByDefault(const EventTarget& target, std::string_view type);

// The listeners of one target, by type. A Listener pointer is good only until script next runs.
class ListenerList {
 public:
  explicit ListenerList(EventTarget& target) : target_(target) {}

  void Add(std::string_view type, Listener listener);
  void Remove(std::string_view type, Listener& listener);

  Listener* FindIf(std::string_view type, absl::FunctionRef<bool(const Listener&)> matches);
  Listener* Find(std::string_view type, const script::Value& callback, bool capture);
  Listener* FindHandler(std::string_view type);
  bool Has(std::string_view type) {
    return FindIf(type, [](const Listener&) { return true; });
  }
  bool empty() const { return size_ == 0; }

  // Visits the listeners that `type` has now, skipping any that are removed meanwhile, until
  // `visit` returns false.
  void ForEach(std::string_view type, absl::FunctionRef<bool(Listener&)> visit);

  void Trace(script::Tracer& tracer) const { tracer.Visit(groups_); }

 private:
  struct Group {
    std::string type;
    std::vector<Listener> listeners;
    void Trace(script::Tracer& tracer) const { tracer.Visit(listeners); }
  };
  size_t IndexOf(std::string_view type) const;
  void DropRemoved();
  void DidChange(std::string_view type);

  EventTarget& target_;
  std::vector<Group> groups_;
  size_t size_ = 0;
  // The standard copies the list for each event. It is cheaper to leave removed listeners in
  // place, marked, while anyone is going through it.
  size_t removed_count_ = 0;
  int visitors_ = 0;
};

}  // namespace web
