#include "browser_proc/tabs.h"

#include <algorithm>

#include "base/strings.h"
#include "base/units.h"
#include "net/url.h"

namespace browser {
namespace {

using base::ExitStatus;
using State = proto::BrowserState::Tab;
using Message = proto::RendererToBrowser;

// Chromium: the oldest entries are dropped past this many.
constexpr size_t kMaxHistory = 50;

// Chromium's default policy, strict-origin-when-cross-origin.
std::string ReferrerFor(const net::Url& from, const net::Url& to) {
  if (from.scheme() == "https" && to.scheme() != "https") return "";
  return from.IsSameOrigin(to) ? from.WithoutFragment().href() : from.origin() + "/";
}

}  // namespace

base::TimePoint Tabs::Start(std::vector<std::string> target_selectors) {
  target_selectors_ = std::move(target_selectors);
  tabs_.reserve(context_.plan.urls_size());
  for (const std::string& url : context_.plan.urls()) {
    tabs_.push_back({.number = count() + 1, .history = {url}});
    Enter(tabs_.back(), {proto::NAVIGATION_REPLACE, url}, nullptr);
  }
  return tabs_.front().navigation_start;
}

void Tabs::SetWindowHidden(bool is_hidden) {
  is_window_hidden_ = is_hidden;
  UpdateVisibility();
}

void Tabs::BringToFront(int number) {
  front_ = number - 1;
  SetWindowHidden(false);
}

bool Tabs::ShouldBeHidden(const Tab& tab) const {
  return is_window_hidden_ || tab.number != front_number();
}

void Tabs::UpdateVisibility() {
  // The page that goes is told before the one that comes.
  for (const bool is_hidden : {true, false}) {
    for (Tab& tab : tabs_) {
      const Page* page = renderers_.Find(tab.page);
      if (!page || ShouldBeHidden(tab) != is_hidden || tab.is_hidden == is_hidden) continue;
      tab.is_hidden = is_hidden;
      page->Send(is_hidden ? "hide" : "show", [=](auto& out) { out.set_set_hidden(is_hidden); });
    }
  }
  proto::ShowRenderer shown;
  if (const Page* page = PageOf(front_number()); page && !is_window_hidden_) {
    shown.set_process(page->renderer->id());
    shown.set_page(page->id);
  }
  shown.set_crashed(!is_window_hidden_ && front().page == 0);
  services_.Show(shown);
  context_.DidChange();
}

const proto::Targets* Tabs::front_targets() const {
  const Tab& tab = tabs_[front_];
  return tab.targets && !tab.next ? &*tab.targets : nullptr;
}

bool Tabs::has_pages() const {
  return std::ranges::any_of(tabs_, [](const Tab& tab) { return tab.health == State::OK; });
}

void Tabs::Describe(proto::BrowserState& state) const {
  for (const Tab& tab : tabs_) {
    State& out = *state.add_tabs();
    out.set_url(tab.history[tab.index]);
    if (const Page* page = PageOf(tab.number)) out.set_pid(page->renderer->pid());
    out.set_is_front(tab.number == front_number());
    out.set_is_hidden(ShouldBeHidden(tab));
    out.set_health(tab.health);
    out.set_trouble(tab.trouble);
  }
}

bool Tabs::OnMessage(const Page& page, Message& message) {
  Tab& tab = tabs_[page.tab - 1];
  switch (message.body_case()) {
    case Message::kLoaded:
      renderers_.DidLoadPage();
      return !std::exchange(tab.has_loaded, true);
    case Message::kTargets:
      if (message.targets().targets_size() != std::ssize(target_selectors_)) return false;
      tab.targets = std::move(*message.mutable_targets());
      return true;
    case Message::kRequestNavigation:
      return OnRequest(tab, message.request_navigation());
    case Message::kPageClosed:
      return DidUnload(tab, page, message.page_closed().url());
    case Message::kNavigationFailed:
      if (tab.has_loaded) return false;
      DidFailToLoad(tab, message.navigation_failed());
      return true;
    case Message::kHung:
      DidHang(tab, page, message.hung());
      return true;
    case Message::kRecovered:
      if (tab.health != State::UNRESPONSIVE) return false;
      context_.Notify(About(tab, "the page responds again"));
      SetHealth(tab, State::OK, "");
      return true;
    default:
      return false;
  }
}

// A navigation has two steps: the old page unloads, and then a new one is opened.
// Simplified: Chromium fetches the new document first, and the old page runs on meanwhile.

bool Tabs::OnRequest(Tab& tab, const proto::RequestNavigation& request) {
  Navigation navigation = {request.kind()};
  if (request.kind() == proto::NAVIGATION_TRAVERSE) {
    const int64_t index = int64_t{tab.index} + request.delta();
    if (index < 0 || index >= std::ssize(tab.history)) return false;
    navigation.delta = request.delta();
  } else if (request.kind() != proto::NAVIGATION_RELOAD) {
    const std::optional<net::Url> url = net::Url::Parse(request.url());
    const std::optional<net::Url> from = net::Url::Parse(tab.history[tab.index]);
    if (!from || !url || !url->IsHttp() || !NavigationKind_IsValid(request.kind())) return false;
    navigation.url = url->href();
    navigation.referrer = ReferrerFor(*from, *url);
  }
  Leave(tab, std::move(navigation));
  return true;
}

void Tabs::Leave(Tab& tab, Navigation navigation) {
  if (!context_.is_running()) return;
  const Page* page = renderers_.Find(tab.page);
  if (!page) return Enter(tab, navigation, nullptr);
  // A later navigation takes the place of one that is under way.
  if (std::exchange(tab.next, std::move(navigation))) return;
  page->Send("close page", [](auto& message) { message.mutable_close_page(); });
  EndIfInTheWay(*page->renderer);
}

bool Tabs::DidUnload(Tab& tab, const Page& page, const std::string& last_url) {
  const std::optional<net::Url> url = net::Url::Parse(last_url);
  if (!tab.next || !url || url->origin() != page.origin) return false;
  if (!context_.is_running()) return true;
  tab.history[tab.index] = url->href();
  // The new page comes first, so that a renderer which gets it is not ended as empty.
  Enter(tab, *std::exchange(tab.next, std::nullopt), &page);
  renderers_.Close(page.id);
  return true;
}

void Tabs::UpdateHistory(Tab& tab, const Navigation& navigation) {
  if (navigation.kind == proto::NAVIGATION_PUSH) {
    tab.history.resize(++tab.index + 1);
    if (tab.history.size() > kMaxHistory) {
      tab.history.erase(tab.history.begin());
      --tab.index;
    }
  }
  tab.index += navigation.delta;
  if (!navigation.url.empty()) tab.history[tab.index] = navigation.url;
}

void Tabs::Enter(Tab& tab, const Navigation& navigation, const Page* previous) {
  UpdateHistory(tab, navigation);
  const std::string& url = tab.history[tab.index];
  const Page& page = renderers_.Open(url, tab.number, previous);
  tab.page = page.id;
  tab.navigation_start = context_.Now();
  tab.has_loaded = false;
  tab.is_hidden = ShouldBeHidden(tab);
  tab.targets.reset();
  trace::Mark(trace::MarkKind::kNavigationStart, {.name = base::StrCat(page.renderer->pid()),
                                                  .detail = url,
                                                  .id = page.id,
                                                  .count = tab.number});
  page.Send("navigate", [&](proto::BrowserToRenderer& message) {
    proto::Navigate& navigate = *message.mutable_navigate();
    navigate.set_url(url);
    navigate.set_working_directory(context_.plan.working_directory());
    navigate.set_start_time(base::ToWire(tab.navigation_start));
    navigate.mutable_target_selectors()->Add(target_selectors_.begin(), target_selectors_.end());
    navigate.set_is_hidden(tab.is_hidden);
    navigate.set_kind(navigation.kind);
    navigate.set_referrer(navigation.referrer);
    navigate.set_entries_before(tab.index);
    navigate.set_entries_after(tab.history.size() - tab.index - 1);
  });
  SetHealth(tab, State::OK, "");
  UpdateVisibility();
}

void Tabs::DidFailToLoad(Tab& tab, const proto::NavigationFailed& failure) {
  if (tab.next) return;
  if (failure.lost_network()) return Leave(tab, {});
  SetHealth(tab, State::FAILED, failure.reason());
  // A page that the user named is an input that cannot be read. A broken link is the page's affair.
  const bool is_input = tab.history[tab.index] == context_.plan.urls(tab.number - 1);
  context_.DidLoseTab(is_input ? ExitStatus::kBadInput : ExitStatus::kOk,
                      "the page could not be loaded", About(tab, failure.reason()));
}

void Tabs::DidHang(Tab& tab, const Page& page, const proto::Hung& hung) {
  const base::Duration timeout(context_.settings().hang().timeout());
  SetHealth(tab, State::UNRESPONSIVE,
            base::StrCat("the page hung and is unresponsive: one task",
                         hung.task().empty() ? "" : " (" + hung.task() + ")",
                         " held the main thread for hang.timeout, ", base::FormatDuration(timeout),
                         hung.stack().empty() ? "" : "\n", base::Trim(hung.stack(), "\n")));
  context_.DidLoseTab(ExitStatus::kCrashed, "the page hung", About(tab, tab.trouble));
  EndIfInTheWay(*page.renderer);
}

// With --keep-open a hung page is left alone, until it keeps a tab from navigating.
void Tabs::EndIfInTheWay(Renderer& renderer) {
  bool is_hung = false;
  bool is_in_the_way = !context_.plan.keep_open();
  for (const Tab& tab : tabs_) {
    if (!renderer.pages_ever.contains(tab.page)) continue;
    is_hung |= tab.health == State::UNRESPONSIVE;
    is_in_the_way |= tab.next.has_value();
  }
  if (is_hung && is_in_the_way && context_.is_running()) renderer.End("was ended, as it hung");
}

void Tabs::DidRemovePage(const Page& page, const std::string& why) {
  Tab& tab = tabs_[page.tab - 1];
  if (tab.page != page.id) return;
  tab.page = 0;
  tab.targets.reset();
  const std::string trouble = "the renderer process " + why;
  const std::optional<Navigation> next = std::exchange(tab.next, std::nullopt);
  if (next && context_.is_running()) {
    Enter(tab, *next, nullptr);
  } else {
    SetHealth(tab, State::CRASHED, trouble);
    UpdateVisibility();
  }
  context_.DidLoseTab(ExitStatus::kCrashed, "the renderer process is gone",
                      base::StrCat("tab ", tab.number, " crashed: ", trouble));
}

void Tabs::SetHealth(Tab& tab, Health health, std::string trouble) {
  tab.health = health;
  tab.trouble = std::move(trouble);
  context_.DidChange();
}

std::string Tabs::About(const Tab& tab, const std::string& text) const {
  return context_.plan.urls_size() == 1 ? text : base::StrCat("tab ", tab.number, ": ", text);
}

}  // namespace browser
