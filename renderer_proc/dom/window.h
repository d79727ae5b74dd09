#pragma once

#include <memory>
#include <string>

#include "renderer_proc/dom/document.h"
#include "renderer_proc/web/core/global_scope.h"

namespace dom {

struct RealmState;

// Makes the element that a name stands for. MakeElement<T> is one.
using ElementMaker = Element& (*)(const ElementInit&);
template <typename T>
Element& MakeElement(const ElementInit& init) {
  return script::New<T>(init);
}

// A page's global object. It has one document for its whole life.
class Window : public web::GlobalScope {
 public:
  static const script::Interface<Window> kInterface;

  // The calling thread's, which must be a page's main thread.
  static Window& Current() { return static_cast<Window&>(GlobalScope::Current()); }

  Window(web::Agent& agent, std::string url, base::TimePoint time_origin);
  ~Window() override;

  Document& document() const { return *document_; }
  std::string base_url() const override;

  // Gives the HTML element of this name a class: RegisterElement("input"_atom, MakeElement<Input>).
  // The later of two registrations counts.
  void RegisterElement(Atom local_name, ElementMaker make);

  // What the DOM's algorithms share; see realm_state.h.
  RealmState& state() const { return *state_; }

  bool HasPassiveListenersByDefault() const override { return true; }
  void Trace(script::Tracer& tracer) const override;

 private:
  std::unique_ptr<RealmState> state_;
  Document* document_ = nullptr;
};

}  // namespace dom
