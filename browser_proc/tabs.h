#pragma once

#include <optional>
#include <string>
#include <vector>

#include "browser_proc/renderers.h"

namespace browser {

// The tabs: what each shows, which is in front, their navigations and their misfortunes.
class Tabs {
 public:
  Tabs(Context& context, Services& services, Renderers& renderers)
      : context_(context), services_(services), renderers_(renderers) {}

  // Opens the plan's tabs. Their pages are to report where the selectors are. Returns when the
  // first one's navigation started.
  base::TimePoint Start(std::vector<std::string> target_selectors);

  // What the user does. Tabs are numbered from 1.
  void SetWindowHidden(bool is_hidden);
  void BringToFront(int number);
  void Reload() { Leave(front(), {}); }

  int count() const { return static_cast<int>(tabs_.size()); }
  int front_number() const { return front_ + 1; }
  // Null if the tab has crashed.
  const Page* PageOf(int number) const { return renderers_.Find(tabs_.at(number - 1).page); }
  // Null until the front page has reported them.
  const proto::Targets* front_targets() const;
  // Whether any tab has a page, or is about to have one.
  bool has_pages() const;
  void Describe(proto::BrowserState& state) const;

  // Returns false for a message that is malformed, out of turn, or not about tabs.
  bool OnMessage(const Page& page, proto::RendererToBrowser& message);
  void DidRemovePage(const Page& page, const std::string& why);

 private:
  using Health = proto::BrowserState::Tab::Health;

  struct Navigation {
    proto::NavigationKind kind = proto::NAVIGATION_RELOAD;
    std::string url;
    int delta = 0;
    std::string referrer;
  };
  struct Tab {
    int number = 0;
    // One URL for each document that the tab has shown.
    std::vector<std::string> history;
    int index = 0;
    PageId page = 0;
    base::TimePoint navigation_start;
    bool has_loaded = false;
    bool is_hidden = false;
    // Set while the page unloads.
    std::optional<Navigation> next;
    std::optional<proto::Targets> targets;
    Health health = proto::BrowserState::Tab::OK;
    std::string trouble;
  };

  Tab& front() { return tabs_[front_]; }
  bool ShouldBeHidden(const Tab& tab) const;
  void UpdateVisibility();

  bool OnRequest(Tab& tab, const proto::RequestNavigation& request);
  void Leave(Tab& tab, Navigation navigation);
  bool DidUnload(Tab& tab, const Page& page, const std::string& last_url);
  void Enter(Tab& tab, const Navigation& navigation, const Page* previous);
  static void UpdateHistory(Tab& tab, const Navigation& navigation);

  void DidFailToLoad(Tab& tab, const proto::NavigationFailed& failure);
  void DidHang(Tab& tab, const Page& page, const proto::Hung& hung);
  void EndIfInTheWay(Renderer& renderer);
  void SetHealth(Tab& tab, Health health, std::string trouble);
  std::string About(const Tab& tab, const std::string& text) const;

  Context& context_;
  Services& services_;
  Renderers& renderers_;
  std::vector<std::string> target_selectors_;
  std::vector<Tab> tabs_;
  int front_ = 0;
  bool is_window_hidden_ = false;
};

}  // namespace browser
