#pragma once

#include <deque>
#include <vector>

#include "renderer_proc/dom/window.h"
#include "renderer_proc/html/parser/tree_builder.h"
#include "renderer_proc/html/parser/writer.h"

namespace html {

// Builds the window's document a slice at a time. It stops for scripts and style sheets, and
// yields so that a long page can be shown, and used, while it loads.
class DocumentParser : public script::Object {
 public:
  DocumentParser(dom::Window& window, std::vector<Token> tokens);

  // Parses until it is blocked, out of time or done, unless it is at work already.
  void Resume();
  // Stops for good.
  void Abort() { is_over_ = true; }

  // For document.open: parses up to the inside of the body, and stays there until Close.
  void Open();
  void Close();

  // Whether there is an "insertion point" for document.write: inside a script that the parser
  // runs, or after Open.
  bool CanWrite() const { return !writings_.empty() && !is_over_; }
  bool is_running_script() const { return script_nesting_ > 0; }
  void Write(std::string_view text);

  void Trace(script::Tracer& tracer) const override;

 private:
  // An insertion point, which is in front of the last `tokens_after` of the input.
  struct Writing {
    Writer writer;
    size_t tokens_after;
  };
  enum class Stop { kScript, kBlocked, kOutOfTime, kEnd };

  // Processes tokens and runs their scripts, until only `tokens_left` remain.
  Stop Pump(size_t tokens_left, base::TimePoint deadline);
  Stop BuildUpToScript(size_t tokens_left, base::TimePoint deadline, ScriptElement*& script);
  bool RunBlockingScriptIfReady();
  void WithInsertionPoint(absl::FunctionRef<void()> steps);
  void BeginWriting();
  void EndWriting();
  void InsertWritten(std::vector<Token> tokens);
  base::Duration Budget() const;

  dom::Window& window_;
  TreeBuilder& builder_;
  std::deque<Token> input_;
  std::vector<Writing> writings_;
  // HTML's "pending parsing-blocking script".
  ScriptElement* blocking_script_ = nullptr;
  int script_nesting_ = 0;
  int yields_ = 0;
  bool is_pumping_ = false;
  bool is_yielding_ = false;
  bool is_held_open_ = false;
  bool is_over_ = false;
};

}  // namespace html
