#include "renderer_proc/html/session_history.h"

#include "base/strings.h"
#include "net/percent_encoding.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/history_events.h"
#include "renderer_proc/html/page_lifecycle.h"
#include "script/bindings.h"

namespace html {
namespace {

// Chromium: the oldest entries are dropped past this many.
constexpr size_t kMaxEntries = 50;
// Simplified: this stands for Chromium's round trip to its browser process, which has all entries.
constexpr std::chrono::milliseconds kTraversalDelay(2);

dom::Element* FindIndicated(const dom::Document& document, const std::string& name) {
  if (name.empty()) return nullptr;
  if (dom::Element* element = document.GetElementById(dom::Atom::Find(name))) return element;
  for (dom::Element& each : dom::DescendantElements(document)) {
    if (each.Is("a"_atom) && each.GetAttribute("name"_atom) == name) return &each;
  }
  return nullptr;
}

}  // namespace

const script::Interface<SessionHistory> SessionHistory::kInterface("History", nullptr, Declare);

void SessionHistory::Declare(script::Members& members) {
  using Self = SessionHistory;
  members.Attribute("length", [](Self& self) {
    return self.documents_before_ + std::ssize(self.entries_) + self.documents_after_;
  });
  members.Field("state", &Self::state_);
  for (const bool replace : {false, true}) {
    members.Method(replace ? "replaceState" : "pushState",
                   [replace](Self& self, const script::Value& state, std::string_view /*unused*/,
                             const std::optional<script::Nullable<std::string>>& url) {
                     self.SetState(state, url.value_or(std::nullopt), replace);
                   });
  }
  members.Method("go", [](Self& self, std::optional<int> delta) { self.Go(delta.value_or(0)); });
  members.Method("back", [](Self& self) { self.Go(-1); });
  members.Method("forward", [](Self& self) { self.Go(1); });
}

SessionHistory::SessionHistory(web::GlobalScope& scope)
    : window_(static_cast<dom::Window&>(scope)),
      entries_{{window_.document().url(), script::Serialized(script::Value::Null())}},
      documents_before_(PageLifecycle::Current().arrival().entries_before()),
      documents_after_(PageLifecycle::Current().arrival().entries_after()),
      state_(script::Value::Null()) {}

void SessionHistory::SetState(const script::Value& state, const script::Nullable<std::string>& text,
                              bool replace) {
  script::Serialized copy(state);
  const net::Url& current = window_.document().url();
  const std::optional<net::Url> url =
      text && !text->empty() ? window_.document().ResolveUrl(*text) : current;
  if (!url || !url->IsSameOrigin(current)) {
    throw script::DomException(
        "SecurityError",
        base::StrCat("A history state object with URL '", url ? url->href() : *text,
                     "' cannot be created in a document with origin '", current.origin(),
                     "' and URL '", current.href(), "'."));
  }
  Add({*url, std::move(copy)}, replace);
}

void SessionHistory::Add(Entry entry, bool replace) {
  if (replace) {
    entries_[index_] = std::move(entry);
  } else {
    entries_.erase(entries_.begin() + static_cast<ptrdiff_t>(index_) + 1, entries_.end());
    if (entries_.size() == kMaxEntries) entries_.erase(entries_.begin());
    index_ = entries_.size();
    documents_after_ = 0;
    entries_.push_back(std::move(entry));
  }
  ApplyEntry();
}

void SessionHistory::ApplyEntry() {
  window_.document().SetUrl(entries_[index_].url);
  state_ = entries_[index_].state.Deserialize().value;
}

void SessionHistory::NavigateToFragment(const net::Url& url, bool replace) {
  const net::Url old_url = window_.document().url();
  const bool is_loading =
      window_.document().facts().ready_state != dom::Document::ReadyState::kComplete;
  Add({url, script::Serialized(script::Value::Null())}, replace || is_loading || url == old_url);
  ShowFragment();
  AnnounceChangeFrom(old_url);
}

void SessionHistory::Go(int delta) {
  if (delta == 0) return PageLifecycle::Current().Leave(proto::NAVIGATION_RELOAD);
  const auto traverse = [this, delta] {
    const int64_t index = static_cast<int64_t>(index_) + delta;
    if (const int64_t beyond = index - std::clamp<int64_t>(index, 0, std::ssize(entries_) - 1)) {
      if (beyond < -documents_before_ || beyond > documents_after_) return;
      return PageLifecycle::Current().Leave(proto::NAVIGATION_TRAVERSE, "",
                                            static_cast<int>(beyond));
    }
    const net::Url old_url = window_.document().url();
    index_ = index;
    ApplyEntry();
    if (old_url.fragment() != window_.document().url().fragment()) ShowFragment();
    AnnounceChangeFrom(old_url);
  };
  window_.loop().QueueTaskAt(
      window_.clock().Now() + kTraversalDelay,
      {loop::QueueOf(loop::TaskSource::kDomManipulation), "history traversal", traverse});
}

void SessionHistory::AnnounceChangeFrom(const net::Url& old_url) {
  const net::Url& url = window_.document().url();
  if (url != old_url && url.WithoutFragment() == old_url.WithoutFragment()) {
    window_.loop().QueueTask(loop::TaskSource::kDomManipulation, "hashchange",
                             [this, init = HashChangeEvent::Init{{}, old_url.href(), url.href()}] {
                               window_.Fire(script::New<HashChangeEvent>("hashchange", init));
                             });
  }
  window_.Fire(script::New<PopStateEvent>("popstate", PopStateEvent::Init{{}, state_}));
}

void SessionHistory::ShowFragment() {
  const dom::Document& document = window_.document();
  const std::string fragment = document.url().fragment().value_or("");
  dom::Element* target = FindIndicated(document, fragment);
  if (!target) target = FindIndicated(document, net::PercentDecode(fragment));
  if (target_) target_->SetState(dom::State::kTarget, false);
  target_ = target;
  if (target) target->SetState(dom::State::kTarget, true);
  const auto& scroll = DocumentLoader::Of(window_).scroll_to_fragment;
  if (scroll && (target || fragment.empty() || base::EqualsIgnoreCase(fragment, "top")))
    scroll(target);
}

}  // namespace html
