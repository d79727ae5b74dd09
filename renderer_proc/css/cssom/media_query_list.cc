#include "renderer_proc/css/cssom/media_query_list.h"

#include <vector>

#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/web/events/add_listener.h"
#include "script/bindings.h"

namespace css {
namespace {

class MediaQueryListEvent : public web::Event {
 public:
  static const script::Interface<MediaQueryListEvent> kInterface;
  struct Init : web::EventInit {
    std::string media;
    bool matches = false;
    void ReadFrom(const script::Dictionary& options) {
      web::EventInit::ReadFrom(options);
      options.Read("matches", matches);
      options.Read("media", media);
    }
  };
  MediaQueryListEvent(std::string type, const Init& init)
      : Event(std::move(type), init), init_(init) {}

  const std::string& media() const { return init_.media; }
  bool matches() const { return init_.matches; }

 private:
  Init init_;
};

class MediaQueryList : public web::EventTarget {
 public:
  static const script::Interface<MediaQueryList> kInterface;
  MediaQueryList(StyleEngine& engine, std::string queries)
      : engine_(engine), queries_(std::move(queries)), reported_(Matches()) {}

  bool Matches() const { return EvaluateMediaQueries(queries_, engine_.viewport()).matches; }
  std::string Media() const { return EvaluateMediaQueries(queries_, {}).text; }

  void ReportChange() {
    if (reported_ == Matches()) return;
    reported_ = !reported_;
    Fire(script::New<MediaQueryListEvent>("change",
                                          MediaQueryListEvent::Init{{}, Media(), reported_}));
  }

  bool HasPendingActivity() const override { return HasListener("change"); }

 private:
  StyleEngine& engine_;
  std::string queries_;
  bool reported_;
};

// Every list of a page, oldest first.
class MediaQueryLists : public script::Object {
 public:
  explicit MediaQueryLists(web::GlobalScope& scope) : engine_(scope.Get<StyleEngine>()) {}

  MediaQueryList& Make(std::string queries) {
    if (lists_.size() == lists_.capacity())
      std::erase_if(lists_, [](const auto& list) { return !list.get(); });
    auto& list = script::New<MediaQueryList>(engine_, std::move(queries));
    lists_.emplace_back(list);
    return list;
  }

  void ReportChanges() {
    if (std::exchange(reported_, engine_.viewport()) == engine_.viewport()) return;
    for (const auto& weak : std::vector(lists_)) {
      if (MediaQueryList* list = weak.get()) list->ReportChange();
    }
  }

 private:
  StyleEngine& engine_;
  Viewport reported_ = engine_.viewport();
  std::vector<script::Weak<MediaQueryList>> lists_;
};

const script::Interface<MediaQueryListEvent> MediaQueryListEvent::kInterface(
    "MediaQueryListEvent", &web::Event::kInterface, [](script::Members& members) {
      members.Constructor<MediaQueryListEvent, std::string, Init>();
      members.Attribute("media", &MediaQueryListEvent::media);
      members.Attribute("matches", &MediaQueryListEvent::matches);
    });

const script::Interface<MediaQueryList> MediaQueryList::kInterface(
    "MediaQueryList", &web::EventTarget::kInterface, [](script::Members& members) {
      members.Attribute("media", &MediaQueryList::Media);
      members.Attribute("matches", &MediaQueryList::Matches);
      web::DeclareEventHandlers(members, {"change"});
      members.Method("addListener", [](MediaQueryList& self, const script::Value& listener) {
        web::AddEventListener(self, "change", listener);
      });
      members.Method("removeListener", [](MediaQueryList& self, const script::Value& listener) {
        web::RemoveEventListener(self, "change", listener);
      });
    });

}  // namespace

void ReportMediaQueryChanges(dom::Document& document) {
  if (auto* lists = document.window().Find<MediaQueryLists>()) lists->ReportChanges();
}

void InstallMatchMedia(dom::Window& window) {
  script::Expose(MediaQueryList::kInterface, MediaQueryListEvent::kInterface);
  script::ExtendGlobal([&window](script::Members& members) {
    members.Function("matchMedia", [&window](std::string queries) -> MediaQueryList& {
      return window.Get<MediaQueryLists>().Make(std::move(queries));
    });
  });
}

}  // namespace css
