#include "renderer_proc/html/script_element.h"

#include "base/strings.h"
#include "net/mime_type.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/html/resource_cache.h"
#include "renderer_proc/web/modules/module_map.h"
#include "script/bindings.h"

namespace html {

ScriptType ScriptTypeOf(const std::string* type) {
  if (!type || type->empty()) return ScriptType::kClassic;
  const std::string name = base::ToLower(base::Trim(*type));
  if (net::IsJavaScriptMimeType(name)) return ScriptType::kClassic;
  if (name == "module") return ScriptType::kModule;
  return name == "importmap" ? ScriptType::kImportMap : ScriptType::kData;
}

web::ResourceRequest ScriptRequest(net::Url url, ScriptType type, bool is_async_or_deferred) {
  const bool is_module = type == ScriptType::kModule;
  return {
      .url = std::move(url),
      .destination = is_module ? net::Destination::kModule : net::Destination::kScript,
      .priority =
          is_async_or_deferred && !is_module ? std::optional(net::Priority::kLow) : std::nullopt,
      .initiator_type = "script",
  };
}

const script::Interface<ScriptElement> ScriptElement::kInterface("HTMLScriptElement",
                                                                 &HtmlElement::kInterface, Declare);

void ScriptElement::Declare(script::Members& members) {
  Reflect(members,
          "src:url type charset defer:bool noModule:bool crossOrigin:nullable integrity "
          "referrerPolicy fetchPriority:enum(high|low|auto;auto)");
  members.Attribute(
      "async",
      [](ScriptElement& self) { return self.force_async_ || self.HasAttribute("async"_atom); },
      [](ScriptElement& self, bool async) {
        self.force_async_ = false;
        self.ToggleAttribute("async"_atom, async);
      });
  members.Attribute("text", &Node::ChildText, &Node::ReplaceChildrenWithText);
  members.Static("supports", [](std::string_view type) {
    return type == "classic" || type == "module" || type == "importmap";
  });
}

ScriptElement::ScriptElement(const dom::ElementInit& init) : HtmlElement(init) {
  RequestPostConnectionSteps();
}

void ScriptElement::DidStartParsing() {
  is_parser_inserted_ = true;
  force_async_ = false;
}

void ScriptElement::AttributeChanged(dom::Atom name, const std::string* old_value,
                                     const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "async"_atom && value) force_async_ = false;
  if (name == "src"_atom && value) RunPostConnectionSteps();
}

void ScriptElement::CopyStateTo(dom::Element& copy) const {
  static_cast<ScriptElement&>(copy).already_started_ = already_started_;
}

void ScriptElement::RunPostConnectionSteps() {
  if (is_parser_inserted_ || already_started_ || !is_connected()) return;
  Prepare();
  if (is_due_at_once()) Execute();
}

bool ScriptElement::PrepareForParser(bool is_nested) {
  Prepare();
  // An inline script may read styles, so it waits for the sheets before it.
  if (is_due_at_once() && !is_nested &&
      DocumentLoader::Of(window()).HasStyleSheetBlockingScripts()) {
    timing_ = Timing::kBlocksParser;
  }
  return timing_ == Timing::kBlocksParser;
}

bool ScriptElement::ShouldRun() {
  if (already_started_) return false;
  type_ = ScriptTypeOf(FindAttribute("type"_atom));
  is_external_ = HasAttribute("src"_atom);
  if (!is_external_) source_ = ChildText();
  if ((!is_external_ && source_.empty()) || !is_connected() || type_ == ScriptType::kData) {
    // It may still be given something to run, as if script had made it.
    if (std::exchange(is_parser_inserted_, false)) force_async_ = true;
    source_ = {};
    return false;
  }
  already_started_ = true;
  return document().is_active() &&
         !(type_ == ScriptType::kClassic && HasAttribute("nomodule"_atom));
}

ScriptElement::Timing ScriptElement::ChooseTiming() const {
  if (!is_external_ && type_ != ScriptType::kModule) return Timing::kAtOnce;
  if (force_async_ || HasAttribute("async"_atom)) return Timing::kWhenReady;
  if (!is_parser_inserted_) return Timing::kInOrder;
  const bool is_deferred = type_ == ScriptType::kModule || HasAttribute("defer"_atom);
  return is_deferred ? Timing::kAfterParsing : Timing::kBlocksParser;
}

void ScriptElement::Prepare() {
  if (!ShouldRun()) return;
  url_ = window().url();
  timing_ = ChooseTiming();
  is_ready_ = timing_ == Timing::kAtOnce;
  if (is_ready_) return;
  if (!StartFetch()) {
    timing_ = Timing::kNever;
    return window().loop().QueueTask(loop::TaskSource::kDomManipulation, "script error",
                                     [self = script::Root(this)] { self->Fire("error"); });
  }
  auto& loader = DocumentLoader::Of(window());
  loader.DelayLoadEvent();
  if (timing_ == Timing::kInOrder) loader.RunInOrder(*this);
  if (timing_ == Timing::kAfterParsing) loader.RunAfterParsing(*this);
}

bool ScriptElement::StartFetch() {
  const script::Root self(this);
  const auto did_fetch_graph = [self](const web::ModuleGraph& graph) {
    self->DidFetchGraph(graph);
  };
  if (!is_external_) {
    const script::Source source{source_, url_, static_cast<int>(line_), static_cast<int>(column_)};
    window().Get<web::ModuleMap>().FetchInlineGraph(source, did_fetch_graph);
    return true;
  }
  const std::string& src = GetAttribute("src"_atom);
  const std::optional<net::Url> url = document().ResolveUrl(src);
  if (src.empty() || !url || type_ == ScriptType::kImportMap) return false;
  if (type_ == ScriptType::kModule) {
    window().Get<web::ModuleMap>().FetchGraph(url->href(), did_fetch_graph);
    return true;
  }
  const auto did_fetch = [self](const web::Resource& resource) {
    self->failed_to_fetch_ = !resource.ok();
    self->source_ = resource.Text(self->document().facts().encoding);
    self->url_ = resource.url.href();
    self->line_ = self->column_ = 1;
    self->MarkAsReady();
  };
  window().Get<ResourceCache>().Fetch(ScriptRequest(*url, type_, timing_ != Timing::kBlocksParser),
                                      did_fetch);
  return true;
}

void ScriptElement::DidFetchGraph(const web::ModuleGraph& graph) {
  failed_to_fetch_ = graph.failed_to_fetch;
  module_ = graph.module;
  module_error_ = graph.error;
  MarkAsReady();
}

void ScriptElement::MarkAsReady() {
  is_ready_ = true;
  if (timing_ == Timing::kWhenReady) Execute();
  auto& loader = DocumentLoader::Of(window());
  loader.StopDelayingLoadEvent();
  loader.Advance();
}

void ScriptElement::Execute() {
  timing_ = Timing::kNever;
  if (!document().is_active()) return;
  if (failed_to_fetch_) {
    Fire("error");
    return;
  }
  auto& loader = DocumentLoader::Of(window());
  const int no_wiping = is_external_ || type_ == ScriptType::kModule ? 1 : 0;
  loader.ignore_destructive_writes += no_wiping;
  ScriptElement* outer =
      std::exchange(loader.current_script, type_ == ScriptType::kClassic ? this : nullptr);
  RunSource();
  loader.current_script = outer;
  loader.ignore_destructive_writes -= no_wiping;
  if (is_external_) Fire("load");
}

void ScriptElement::RunSource() {
  const std::string source = std::exchange(source_, {});
  if (type_ == ScriptType::kClassic) {
    window().RunClassicScript({source, url_, static_cast<int>(line_), static_cast<int>(column_)});
  } else if (type_ == ScriptType::kImportMap) {
    window().Get<web::ModuleMap>().RegisterImportMap(source);
  } else {
    window().Get<web::ModuleMap>().Run({.module = module_, .error = module_error_});
  }
}

void ScriptElement::Trace(script::Tracer& tracer) const {
  HtmlElement::Trace(tracer);
  tracer.Visit(module_, module_error_);
}

}  // namespace html
