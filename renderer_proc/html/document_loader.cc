#include "renderer_proc/html/document_loader.h"

#include "absl/strings/str_replace.h"
#include "base/strings.h"
#include "proto/renderer.pb.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/html/history_events.h"
#include "renderer_proc/html/navigation.h"
#include "renderer_proc/html/page_lifecycle.h"
#include "renderer_proc/html/parser/document_parser.h"
#include "renderer_proc/html/parser/encoding.h"
#include "renderer_proc/html/parser/preload_scanner.h"
#include "renderer_proc/html/script_element.h"
#include "renderer_proc/html/session_history.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/web/encoding/decode.h"
#include "renderer_proc/web/events/handler_names.h"
#include "renderer_proc/web/events/listener_list.h"
#include "renderer_proc/web/fetch/resource.h"
#include "renderer_proc/web/timing/hooks.h"

namespace html {
namespace {

using ReadyState = dom::Document::ReadyState;

// A file that is not HTML is shown in a page that is made for it.
std::string MarkupFor(const web::Resource& resource, const std::string& encoding) {
  const std::string& type = resource.mime_type;
  if (type.starts_with("image/")) {
    return base::StrCat("<body style=margin:0><img src=\"", resource.url.href(), "\">");
  }
  std::string text = web::DecodeText(resource.body, encoding);
  if (type.empty() || type == "text/html" || type == "application/xhtml+xml") return text;
  return "<pre style=white-space:pre-wrap>\n" +
         absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}});
}

// Or else a `load` listener that writes would be called again by the page that it wrote.
// Simplified: listeners for the page's own types of event stay.
void EraseListeners(web::EventTarget& target) {
  constexpr std::array<std::string_view, 2> kOthers = {"DOMContentLoaded", "readystatechange"};
  web::ListenerList& list = target.EnsureListeners();
  for (const std::span<const std::string_view> types :
       {web::GlobalEventHandlerTypes(), web::WindowEventHandlerTypes(),
        std::span<const std::string_view>(kOthers)}) {
    for (const std::string_view type : types) {
      while (web::Listener* listener = list.FindIf(type, [](const auto&) { return true; }))
        list.Remove(type, *listener);
    }
  }
}

}  // namespace

void LoadDocument(dom::Window& window) { DocumentLoader::Of(window).Start(); }

DocumentLoader::DocumentLoader(web::GlobalScope& scope)
    : window_(static_cast<dom::Window&>(scope)) {}

void DocumentLoader::Start() {
  dom::Document& document = window_.document();
  document.facts().ready_state = ReadyState::kLoading;
  document.SetRenderBlocked(true);
  web::LoadResource(window_,
                    {.url = document.url(),
                     .destination = net::Destination::kDocument,
                     .initiator_type = "navigation"},
                    [this](const web::Resource& resource) { DidFetch(resource); });
}

void DocumentLoader::DidFetch(const web::Resource& resource) {
  if (!resource.ok()) {
    proto::RendererToBrowser message;
    message.mutable_navigation_failed()->set_reason(resource.Failure());
    message.mutable_navigation_failed()->set_lost_network(resource.error == threads::kNetworkLost);
    return window_.services().browser.Send("navigation failed", message);
  }
  dom::Document& document = window_.document();
  net::Url url = resource.url;
  if (!url.fragment() && document.url().fragment()) url.SetHash('#' + *document.url().fragment());
  // Simplified: the browser chose this renderer for another origin, so the page is fetched anew.
  if (!url.IsSameOrigin(document.url())) {
    return PageLifecycle::Current().Leave(proto::NAVIGATION_REPLACE, url.href());
  }
  document.SetUrl(std::move(url));
  {
    const base::GuiLane lane("parse", "tokenizing and scanning for preloads");
    const std::string encoding = SniffEncoding(resource.body, resource.charset);
    ParsedDocument parsed = TokenizeDocument(MarkupFor(resource, encoding), Scripting::kEnabled);
    document.facts().encoding = encoding.starts_with("utf") ? base::ToUpper(encoding) : encoding;
    document.facts().in_quirks_mode = parsed.in_quirks_mode;
    ScanForPreloads(window_, parsed.tokens);
    parser_ = &script::New<DocumentParser>(window_, std::move(parsed.tokens));
  }
  Advance();
}

void DocumentLoader::Advance() {
  RunInOrderScripts();
  if (phase_ == Phase::kParsing && parser_) parser_->Resume();
  // Chromium: these steps follow one another in one task, where HTML queues a task for each.
  if (phase_ == Phase::kDeferredScripts && RunDeferredScripts()) FireContentLoaded();
  if (phase_ == Phase::kDelayedLoad && load_delays_ == 0) FireLoad();
}

void DocumentLoader::AdvanceSoon() {
  if (phase_ == Phase::kLoaded || std::exchange(is_advance_queued_, true)) return;
  window_.loop().QueueTask(loop::TaskSource::kNetworking, "continue loading", [this] {
    is_advance_queued_ = false;
    Advance();
  });
}

void DocumentLoader::DidBeginBody() {
  if (!std::exchange(has_begun_body_, true)) UpdateRenderBlocking();
}

void DocumentLoader::DidFinishParsing() {
  DidBeginBody();
  parser_ = nullptr;
  phase_ = Phase::kDeferredScripts;
  ReportMilestone("domInteractive");
  SetReadyState(ReadyState::kInteractive);
  window_.loop().PerformMicrotaskCheckpoint();
}

DocumentLoader::SheetBlocks DocumentLoader::AddBlockingStyleSheet() {
  ++(has_begun_body_ ? sheets_in_body_ : sheets_in_head_);
  return has_begun_body_ ? SheetBlocks::kParsing : SheetBlocks::kRendering;
}

void DocumentLoader::RemoveBlockingStyleSheet(SheetBlocks blocks) {
  --(blocks == SheetBlocks::kParsing ? sheets_in_body_ : sheets_in_head_);
  UpdateRenderBlocking();
}

void DocumentLoader::ReportMilestone(const char* name) {
  if (!has_ever_loaded_) web::ReportLoadMilestone(window_, name);
}

void DocumentLoader::UpdateRenderBlocking() {
  if (has_begun_body_ && sheets_in_head_ == 0) window_.document().SetRenderBlocked(false);
}

void DocumentLoader::SetReadyState(ReadyState state) {
  if (std::exchange(window_.document().facts().ready_state, state) == state) return;
  window_.document().Fire("readystatechange");
}

void DocumentLoader::RunInOrderScripts() {
  while (!in_order_scripts_.empty() && in_order_scripts_.front()->is_ready()) {
    ScriptElement* script = in_order_scripts_.front();
    in_order_scripts_.pop_front();
    script->Execute();
  }
}

bool DocumentLoader::RunDeferredScripts() {
  while (!deferred_scripts_.empty()) {
    ScriptElement* script = deferred_scripts_.front();
    if (!script->is_ready() || HasStyleSheetBlockingScripts()) return false;
    deferred_scripts_.pop_front();
    script->Execute();
  }
  return phase_ == Phase::kDeferredScripts;
}

void DocumentLoader::FireContentLoaded() {
  phase_ = Phase::kContentLoaded;
  if (!has_ever_loaded_) trace::Mark(trace::MarkKind::kDomContentLoaded);
  ReportMilestone("domContentLoadedEventStart");
  window_.document().Fire("DOMContentLoaded", {.bubbles = true});
  ReportMilestone("domContentLoadedEventEnd");
  if (phase_ != Phase::kContentLoaded) return;  // A listener opened the document again.
  phase_ = Phase::kDelayedLoad;
  if (window_.document().url().fragment()) SessionHistory::Of(window_).ShowFragment();
}

void DocumentLoader::FireLoad() {
  phase_ = Phase::kLoaded;
  dom::Document& document = window_.document();
  ReportMilestone("domComplete");
  SetReadyState(ReadyState::kComplete);
  if (!has_ever_loaded_) {
    if (will_report_load) will_report_load();
    trace::Mark(trace::MarkKind::kLoad);
    proto::RendererToBrowser message;
    message.mutable_loaded();
    window_.services().browser.Send("loaded", message);
  }
  ReportMilestone("loadEventStart");
  window_.FireAs(document, script::New<web::Event>("load"));
  ReportMilestone("loadEventEnd");
  if (std::exchange(has_ever_loaded_, true)) return;
  PageTransitionEvent::Init init;
  init.bubbles = init.cancelable = true;
  window_.FireAs(document, script::New<PageTransitionEvent>("pageshow", init));
}

void DocumentLoader::Open() {
  if (parser_ && parser_->is_running_script()) return;
  if (parser_) parser_->Abort();
  dom::Document& document = window_.document();
  deferred_scripts_.clear();
  EraseListeners(document);
  EraseListeners(window_);
  dom::Tree::ReplaceAll(nullptr, document);
  phase_ = Phase::kParsing;
  parser_ = &script::New<DocumentParser>(window_, TokenizeDocument("", Scripting::kEnabled).tokens);
  parser_->Open();
  DidBeginBody();
  SetReadyState(ReadyState::kLoading);
}

void DocumentLoader::Write(std::string_view text) {
  if (!parser_ || !parser_->CanWrite()) {
    if (ignore_destructive_writes > 0) {
      return window_.Warn(
          "Failed to execute 'write' on 'Document': It isn't possible to write into a document "
          "from "
          "an asynchronously-loaded external script unless it is explicitly opened.");
    }
    const bool was_loading = phase_ != Phase::kLoaded;
    Open();
    // Simplified: a page that nobody closes still finishes loading, so that its actions start.
    if (was_loading) {
      window_.loop().QueueTask(loop::TaskSource::kParser, "close the document",
                               [this] { Close(); });
    }
  }
  if (parser_ && parser_->CanWrite()) parser_->Write(text);
}

void DocumentLoader::Close() {
  if (!parser_ || parser_->is_running_script()) return;
  parser_->Close();
  if (!parser_) Advance();
}

void DocumentLoader::Trace(script::Tracer& tracer) const {
  tracer.Visit(parser_, deferred_scripts_, in_order_scripts_, current_script);
}

}  // namespace html
