#pragma once

#include <vector>

#include "renderer_proc/dom/window.h"
#include "script/structured_clone.h"

namespace html {

// `history`: the addresses that this one document has had. The browser process knows the tab's
// other documents. Simplified: each of those counts as one entry, and its state is not kept.
class SessionHistory : public script::Object {
 public:
  static const script::Interface<SessionHistory> kInterface;
  static SessionHistory& Of(dom::Window& window) { return window.Get<SessionHistory>(); }
  explicit SessionHistory(web::GlobalScope& scope);

  // `url` differs from the document's in its fragment at most.
  void NavigateToFragment(const net::Url& url, bool replace);
  // Makes the element that the URL's fragment names the :target, and scrolls to it.
  void ShowFragment();

  void Trace(script::Tracer& tracer) const override { tracer.Visit(state_, target_); }

 private:
  struct Entry {
    net::Url url;
    script::Serialized state;
  };
  static void Declare(script::Members& members);

  void SetState(const script::Value& state, const script::Nullable<std::string>& text,
                bool replace);
  void Add(Entry entry, bool replace);
  void Go(int delta);
  void ApplyEntry();
  void AnnounceChangeFrom(const net::Url& old_url);

  dom::Window& window_;
  std::vector<Entry> entries_;
  size_t index_ = 0;
  int64_t documents_before_;
  int64_t documents_after_;
  script::Traced state_;
  dom::Element* target_ = nullptr;
};

}  // namespace html
