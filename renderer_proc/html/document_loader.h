#pragma once

#include <deque>
#include <functional>
#include <string_view>

#include "renderer_proc/dom/window.h"

namespace web {
struct Resource;
}

namespace html {

class DocumentParser;
class ScriptElement;

// Takes the window's document from its first byte to its `load` event. It knows what each step
// waits for: the parser, style sheets, scripts, and whatever else delays `load`.
class DocumentLoader : public script::Object {
 public:
  static DocumentLoader& Of(dom::Window& window) { return window.Get<DocumentLoader>(); }
  explicit DocumentLoader(web::GlobalScope& scope);

  void Start();

  // Takes every step that no longer has to wait. Call it, from a task, when something is ready.
  void Advance();
  // The same from anywhere, in a task of its own.
  void AdvanceSoon();

  // From the parser.
  void DidBeginBody();
  void DidFinishParsing();

  // Each call of the first of a pair needs one of the second, and then an Advance.
  void DelayLoadEvent() { ++load_delays_; }
  void StopDelayingLoadEvent() { --load_delays_; }
  enum class SheetBlocks { kRendering, kParsing };
  SheetBlocks AddBlockingStyleSheet();
  void RemoveBlockingStyleSheet(SheetBlocks blocks);

  bool HasStyleSheetBlockingScripts() const { return sheets_in_head_ + sheets_in_body_ > 0; }
  bool IsBlockedByStyleSheetInBody() const { return sheets_in_body_ > 0; }

  // The two lists of scripts that keep their order.
  void RunAfterParsing(ScriptElement& script) { deferred_scripts_.push_back(&script); }
  void RunInOrder(ScriptElement& script) { in_order_scripts_.push_back(&script); }

  // document.open, write and close.
  void Open();
  void Write(std::string_view text);
  void Close();

  void Trace(script::Tracer& tracer) const override;

  // document.currentScript.
  ScriptElement* current_script = nullptr;
  // Above zero while a fetched script runs, which may not wipe the page with document.write.
  int ignore_destructive_writes = 0;
  // Set by whoever scrolls. Null means the top of the page.
  std::function<void(dom::Element*)> scroll_to_fragment;
  // Called just before the browser process is told that the page has loaded.
  std::function<void()> will_report_load;

 private:
  enum class Phase { kParsing, kDeferredScripts, kContentLoaded, kDelayedLoad, kLoaded };

  void DidFetch(const web::Resource& resource);
  void SetReadyState(dom::Document::ReadyState state);
  void ReportMilestone(const char* name);
  void UpdateRenderBlocking();
  void RunInOrderScripts();
  bool RunDeferredScripts();
  void FireContentLoaded();
  void FireLoad();

  dom::Window& window_;
  DocumentParser* parser_ = nullptr;
  std::deque<ScriptElement*> deferred_scripts_;
  std::deque<ScriptElement*> in_order_scripts_;
  Phase phase_ = Phase::kParsing;
  int load_delays_ = 0;
  int sheets_in_head_ = 0;
  int sheets_in_body_ = 0;
  bool has_begun_body_ = false;
  bool is_advance_queued_ = false;
  // document.open can make the steps happen again.
  bool has_ever_loaded_ = false;
};

}  // namespace html
