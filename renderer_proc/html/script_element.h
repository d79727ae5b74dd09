#pragma once

#include <string>

#include "renderer_proc/dom/element.h"
#include "renderer_proc/web/fetch/resource.h"

namespace script {
class Module;
}

namespace web {
struct ModuleGraph;
}

namespace html {

enum class ScriptType { kClassic, kModule, kImportMap, kData };
// Takes the `type` attribute, or null.
ScriptType ScriptTypeOf(const std::string* type);
web::ResourceRequest ScriptRequest(net::Url url, ScriptType type, bool is_async_or_deferred);

// <script>: HTML's "prepare the script element" and "execute the script element".
class ScriptElement : public dom::HtmlElement {
 public:
  static const script::Interface<ScriptElement> kInterface;
  explicit ScriptElement(const dom::ElementInit& init);

  // At its end tag. Returns whether the parser must wait until it is ready, and then execute it.
  // If not, the parser executes it now if it is due at once.
  bool PrepareForParser(bool is_nested);
  bool is_due_at_once() const { return timing_ == Timing::kAtOnce; }
  bool is_ready() const { return is_ready_; }
  void Execute();

  // Where its text starts in the page's file.
  void SetSourcePosition(uint32_t line, uint32_t column) { line_ = line, column_ = column; }
  // One that has started never runs again.
  void set_already_started(bool started) { already_started_ = started; }
  // For a fragment whose scripts are to run when it is inserted.
  void MakeRunnable() { already_started_ = is_parser_inserted_ = false; }

  void DidStartParsing() override;
  void Trace(script::Tracer& tracer) const override;

 protected:
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void RunPostConnectionSteps() override;
  void ChildrenChanged() override { RunPostConnectionSteps(); }
  void CopyStateTo(dom::Element& copy) const override;

 private:
  enum class Timing { kNever, kAtOnce, kBlocksParser, kAfterParsing, kInOrder, kWhenReady };
  static void Declare(script::Members& members);

  void Prepare();
  bool ShouldRun();
  Timing ChooseTiming() const;
  bool StartFetch();
  void DidFetchGraph(const web::ModuleGraph& graph);
  void MarkAsReady();
  void RunSource();

  ScriptType type_ = ScriptType::kData;
  Timing timing_ = Timing::kNever;
  bool is_parser_inserted_ = false;
  bool force_async_ = true;
  bool already_started_ = false;
  bool is_external_ = false;
  bool is_ready_ = false;
  bool failed_to_fetch_ = false;
  uint32_t line_ = 1;
  uint32_t column_ = 1;

  // What there is to run: source text, a module, or the error that a module came to.
  std::string url_;
  std::string source_;
  script::Module* module_ = nullptr;
  script::Traced module_error_;
};

}  // namespace html
