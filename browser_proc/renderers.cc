#include "browser_proc/renderers.h"

#include <algorithm>

#include "base/strings.h"
#include "net/url.h"

namespace browser {
namespace {

using base::Method;
using Model = proto::Settings::Process;

constexpr std::chrono::milliseconds kSpareDelay(300);

// A scheme and a registrable domain: https://a.example.com:8443 is on https://example.com.
// Simplified: there is no list of public suffixes, so a domain is always the last two labels.
std::string SiteOf(const net::Url& url) {
  const std::string host = url.hostname();
  const std::vector<std::string_view> labels = base::Split(host, '.');
  const bool is_address = std::ranges::all_of(labels.back(), absl::ascii_isdigit);
  if (labels.size() <= 2 || is_address) return base::StrCat(url.scheme(), "://", host);
  return base::StrCat(url.scheme(), "://", labels[labels.size() - 2], ".", labels.back());
}

bool IsUsable(const Renderer& renderer) {
  return renderer.is_alive() && !renderer.is_dying() && !renderer.is_stopped();
}

}  // namespace

Renderers::Renderers(Context& context, Services& services, Delegate& delegate)
    : context_(context),
      services_(services),
      delegate_(delegate),
      wants_spare_(context.settings().process().spare() &&
                   context.settings().process().model() != Model::MODEL_SHARED),
      spare_alarm_(context.ui.MakeAlarm("start a spare renderer", [this] { KeepSpare(); })) {}

void Renderers::Start() {
  Peer::AdoptChannels(context_, Method::kRendererControl);
  Launch();
}

Renderer& Renderers::Launch() {
  std::unique_ptr<Renderer>& slot = renderers_.emplace_back();
  slot = std::make_unique<Renderer>(
      context_, base::RoleKind::kRenderer, Method::kRendererControl,
      [this, &slot](proto::RendererToBrowser& message) { OnMessage(*slot, message); },
      [this, &slot](const std::string& why) { DidLose(*slot, why); });
  slot->is_spare = true;
  return *slot;
}

Renderer* Renderers::FindSpare() {
  for (const auto& renderer : renderers_) {
    if (renderer->is_spare && IsUsable(*renderer)) return renderer.get();
  }
  return nullptr;
}

void Renderers::DidLoadPage() {
  if (wants_spare_ && !FindSpare()) spare_alarm_->Set(context_.Now() + kSpareDelay);
}

void Renderers::KeepSpare() {
  if (context_.is_running() && wants_spare_ && !FindSpare()) Launch();
}

Renderer& Renderers::Choose(const std::string& site, const Page* previous) {
  const Model::Model model = context_.settings().process().model();
  for (const auto& renderer : renderers_) {
    if (renderer->is_spare || !IsUsable(*renderer)) continue;
    if (model == Model::MODEL_SHARED) return *renderer;
    const bool is_tabs_own = previous && previous->renderer == renderer.get();
    if (renderer->site == site && (is_tabs_own || model == Model::MODEL_PER_SITE)) return *renderer;
  }
  Renderer* spare = FindSpare();
  Renderer& renderer = spare ? *spare : Launch();
  renderer.is_spare = false;
  renderer.site = site;
  services_.Serve(renderer, Method::kNetworkLoad);
  services_.Serve(renderer, Method::kGpuFrames);
  return renderer;
}

const Page& Renderers::Open(const std::string& url, int tab, const Page* previous) {
  // Node's script has a path, and so neither a site nor an origin.
  const net::Url parsed = net::Url::Parse(url).value_or(net::Url());
  return Add(Choose(SiteOf(parsed), previous), parsed.origin(), tab);
}

const Page& Renderers::OpenBeside(const Page& page) { return Add(*page.renderer, page.origin, 0); }

const Page& Renderers::Add(Renderer& renderer, std::string origin, int tab) {
  const PageId id = ++last_page_;
  renderer.pages_ever.insert(id);
  return pages_[id] = {id, &renderer, std::move(origin), tab};
}

const Page* Renderers::Find(PageId id) const {
  const auto found = pages_.find(id);
  return found == pages_.end() ? nullptr : &found->second;
}

void Renderers::Close(PageId id) {
  const Page page = std::move(pages_.extract(id).mapped());
  delegate_.DidRemovePage(page, "");
  const auto is_beside = [&page](const auto& other) {
    return other.second.renderer == page.renderer;
  };
  // One that has just been killed or stopped is kept until its loss is told.
  if (std::ranges::none_of(pages_, is_beside) && IsUsable(*page.renderer)) Forget(*page.renderer);
}

void Renderers::Forget(const Renderer& renderer) {
  renderers_.remove_if([&renderer](const auto& each) { return each.get() == &renderer; });
}

void Renderers::OnMessage(Renderer& renderer, proto::RendererToBrowser& message) {
  bool is_in_turn = false;
  if (message.has_flushed()) {
    is_in_turn = std::exchange(renderer.owes_flush, false);
    context_.DidChange();
  } else if (message.has_out_of_memory()) {
    return renderer.End("passed renderer.memory_limit");
  } else if (renderer.pages_ever.contains(message.page())) {
    const Page* page = Find(message.page());
    // The page is copied, as the message may close it.
    is_in_turn = !page || delegate_.OnMessage(Page(*page), message);
  }
  if (!is_in_turn) renderer.End("sent a message that was malformed or out of turn");
}

void Renderers::DidLose(Renderer& renderer, const std::string& why) {
  if (renderer.is_spare && wants_spare_) {
    wants_spare_ = !spare_crashes_.Add(context_);
    context_.Notify(base::StrCat("the spare renderer process ", why,
                                 wants_spare_ ? "" : "; giving up on spares, which keep crashing"));
    DidLoadPage();
  }
  std::vector<Page> lost;
  for (const PageId id : renderer.pages_ever) {
    if (auto entry = pages_.extract(id)) lost.push_back(std::move(entry.mapped()));
  }
  for (const Page& page : lost) delegate_.DidRemovePage(page, why);
  Forget(renderer);
}

void Renderers::Flush() {
  for (const auto& renderer : renderers_) {
    if (renderer->is_spare) continue;
    renderer->owes_flush = true;
    renderer->Send("flush", [](auto& message) { message.mutable_flush(); });
  }
}

bool Renderers::is_flushing() const {
  return std::ranges::any_of(renderers_, [](const auto& each) { return each->owes_flush; });
}

}  // namespace browser
