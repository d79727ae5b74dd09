#include "renderer_proc/html/sheet_load.h"

#include "base/strings.h"
#include "renderer_proc/css/cssom/style_sheet.h"
#include "renderer_proc/css/sheets.h"
#include "script/bindings.h"

namespace html {

void DeclareSheetAttribute(script::Members& members) { members.Attribute("sheet", css::SheetOf); }

SheetLoad::SheetLoad(dom::Element& owner, bool is_from_parser)
    : owner_(owner), loader_(DocumentLoader::Of(owner.window())) {
  loader_.DelayLoadEvent();
  // Simplified: of the media that may not match, only `print` is known not to block.
  if (is_from_parser && !base::EqualsIgnoreCase(owner.GetAttribute("media"_atom), "print")) {
    blocks_ = loader_.AddBlockingStyleSheet();
  }
}

void SheetLoad::Apply(const std::string& text, const net::Url& base, bool is_external) {
  css::SetStyleSheet(*owner_, text, base, is_external,
                     [self = shared_from_this()](bool ok) { self->Finish(ok); });
}

void SheetLoad::StopBlocking() {
  is_over_ = true;
  if (blocks_) loader_.RemoveBlockingStyleSheet(*blocks_);
}

void SheetLoad::Finish(bool ok) {
  if (is_over_) return;
  StopBlocking();
  const char* event = ok ? "load" : "error";
  owner_->window().loop().QueueTask(loop::TaskSource::kNetworking,
                                    base::StrCat("style sheet ", event),
                                    [self = shared_from_this(), event] {
                                      self->owner_->Fire(event);
                                      self->loader_.StopDelayingLoadEvent();
                                      self->loader_.Advance();
                                    });
}

void SheetLoad::Cancel() {
  if (is_over_) return;
  StopBlocking();
  loader_.StopDelayingLoadEvent();
  loader_.AdvanceSoon();
}

}  // namespace html
