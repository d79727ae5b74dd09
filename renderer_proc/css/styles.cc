#include "renderer_proc/css/styles.h"

#include "base/strings.h"
#include "base/trace.h"
#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/css/properties/grammar.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/css/values/colors.h"
#include "renderer_proc/dom/document.h"
#include "script/exception.h"

namespace css {

void UpdateStyle(dom::Document& document, std::string_view forced_by) {
  StyleEngine::Of(document).Update(forced_by);
}

bool NeedsStyleUpdate(dom::Document& document) { return StyleEngine::Of(document).needs_update(); }

std::string DescribeForcing(std::string_view forced_by) {
  if (forced_by.empty() || !trace::IsRecordingWork()) return {};
  const script::Location location = script::CurrentLocation();
  if (location.url.empty()) return base::StrCat("forced by ", forced_by);
  return base::StrCat("forced by ", forced_by, " at ",
                      location.url.substr(location.url.rfind('/') + 1), ":", location.line);
}

const StylePtr& StyleOf(const dom::Element& element, Pseudo pseudo) {
  const ElementStyle* data = ElementStyle::Find(&element);
  return data ? data->style(pseudo) : NoStyle();
}

void SetViewportSize(dom::Document& document, float width, float height) {
  StyleEngine::Of(document).SetViewport({width, height});
}

Hooks& HooksOf(dom::Document& document) { return StyleEngine::Of(document).hooks(); }

std::optional<Color> ParseColor(std::string_view text) {
  const std::optional<Value> value = ParseByGrammar("<color>", Tokens(text).stream());
  return value ? std::optional(InitialStyle().Resolve(ComputeColor(*value, kBlack))) : std::nullopt;
}

std::optional<FontGroup> ParseFont(std::string_view text, const FontGroup& parent) {
  DeclarationBlock block;
  if (!block.Set({PropertyNamed("font")}, text, false)) return std::nullopt;
  const Value& first = block.declarations()[0].value;
  if (IsCssWideKeyword(first) || first.kind == Value::Kind::kUnparsed) return std::nullopt;
  ComputedStyle inherited;
  inherited.set_font_size_value(parent.font_size_value);
  inherited.set_font_weight(parent.font_weight);
  std::vector<PropertyId> ignored;
  return ApplyKeyframe(inherited, inherited, block, {}, ignored).font_group();
}

std::optional<TransformList> ParseTransform(std::string_view text) {
  DeclarationBlock block;
  if (!block.Set({PropertyId::kTransform}, text, false)) return std::nullopt;
  std::vector<PropertyId> ignored;
  return ApplyKeyframe(InitialStyle(), InitialStyle(), block, {}, ignored).transform();
}

}  // namespace css
