#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer_proc/html/document_loader.h"

namespace html {

// The style sheet of a <style> or a <link> while it is on its way, with all that it imports. It
// holds back the `load` event, and if the parser made the element, scripts and rendering too.
class SheetLoad : public std::enable_shared_from_this<SheetLoad> {
 public:
  SheetLoad(dom::Element& owner, bool is_from_parser);

  // Gives the sheet to css/. Once its imports are in, the owner gets `load` or `error` in a task.
  void Apply(const std::string& text, const net::Url& base, bool is_external);
  void Fail() { Finish(false); }
  // The owner no longer wants it.
  void Cancel();
  bool is_over() const { return is_over_; }

 private:
  void Finish(bool ok);
  void StopBlocking();

  script::Root<dom::Element> owner_;
  DocumentLoader& loader_;
  std::optional<DocumentLoader::SheetBlocks> blocks_;
  bool is_over_ = false;
};

// The attribute `sheet`.
void DeclareSheetAttribute(script::Members& members);

}  // namespace html
