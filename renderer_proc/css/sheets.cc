#include "renderer_proc/css/sheets.h"

#include <algorithm>

#include "renderer_proc/css/cssom/style_sheet.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/dom/window.h"

namespace css {

void SetStyleSheet(dom::Element& owner, const std::string& text, net::Url base, bool external,
                   absl::AnyInvocable<void(bool ok)> loaded) {
  RemoveStyleSheet(owner);
  auto& sheet = script::New<CSSStyleSheet>(owner, text, std::move(base), external);
  StyleEngine::Of(owner).AddSheet(sheet);
  sheet.LoadImports(sheet.rules(), std::move(loaded));
}

void RemoveStyleSheet(dom::Element& owner) {
  CSSStyleSheet* sheet = SheetOf(owner);
  if (!sheet) return;
  StyleEngine::Of(owner).RemoveSheet(*sheet);
  sheet->Disown();
}

CSSStyleSheet* SheetOf(const dom::Element& owner) {
  const std::span<CSSStyleSheet* const> sheets = StyleEngine::Of(owner).SheetsOfTree(owner);
  const auto found = std::ranges::find(sheets, &owner, &CSSStyleSheet::owner);
  return found == sheets.end() ? nullptr : *found;
}

}  // namespace css
