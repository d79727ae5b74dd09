#pragma once

#include <string>

#include "renderer_proc/web/events/event.h"

// The events of HTML's "Navigation and session history".
namespace html {

class PopStateEvent : public web::Event {
 public:
  static const script::Interface<PopStateEvent> kInterface;
  struct Init : web::EventInit {
    script::Value state = script::Value::Null();
    void ReadFrom(const script::Dictionary& options);
  };
  PopStateEvent(std::string type, const Init& init)
      : Event(std::move(type), init), state_(init.state) {}
  void Trace(script::Tracer& tracer) const override;

 private:
  script::Traced state_;
};

class HashChangeEvent : public web::Event {
 public:
  static const script::Interface<HashChangeEvent> kInterface;
  struct Init : web::EventInit {
    std::string old_url;
    std::string new_url;
    void ReadFrom(const script::Dictionary& options);
  };
  HashChangeEvent(std::string type, const Init& init)
      : Event(std::move(type), init), old_url_(init.old_url), new_url_(init.new_url) {}

 private:
  std::string old_url_;
  std::string new_url_;
};

class PageTransitionEvent : public web::Event {
 public:
  static const script::Interface<PageTransitionEvent> kInterface;
  struct Init : web::EventInit {
    bool persisted = false;
    void ReadFrom(const script::Dictionary& options);
  };
  PageTransitionEvent(std::string type, const Init& init)
      : Event(std::move(type), init), persisted_(init.persisted) {}

 private:
  bool persisted_;
};

}  // namespace html
