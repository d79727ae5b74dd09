#include "renderer_proc/paint/svg_image.h"

#include <cmath>

#include "base/strings.h"
#include "renderer_proc/css/queries.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/html/parser/tree_builder.h"
#include "renderer_proc/paint/surface.h"
#include "renderer_proc/paint/svg.h"
#include "renderer_proc/paint/svg_shapes.h"
#include "renderer_proc/paint/svg_syntax.h"

namespace paint {
namespace {

constexpr Point kDefaultSize = {300, 150};
constexpr float kLargestSide = 4096;
// A small picture is drawn at a whole multiple of its size, up to about this many pixels across.
constexpr float kDrawnSide = 768;
constexpr float kMostDensity = 8;

void SetAsAttributes(std::string_view declarations, dom::Element& element) {
  for (const std::string_view declaration : base::Split(declarations, ';')) {
    const size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) continue;
    element.SetAttribute(dom::Atom(base::Trim(declaration.substr(0, colon))),
                         std::string(base::Trim(declaration.substr(colon + 1))));
  }
}

void ApplyRule(std::string_view rule, dom::Document& document) {
  const size_t brace = rule.find('{');
  if (brace == std::string_view::npos) return;
  try {
    for (dom::Node* node : css::QuerySelectorAll(document, std::string(rule.substr(0, brace)))) {
      SetAsAttributes(rule.substr(brace + 1), *dom::AsElement(node));
    }
  } catch (const script::Exception&) {
    // As in any style sheet, a rule with a bad selector is skipped.
    return;
  }
}

// Only the page's own document has a cascade. Simplified: here the last rule wins.
void TurnStylesIntoAttributes(dom::Document& document) {
  for (const dom::Element& element : dom::DescendantElements(document)) {
    if (element.local_name() != "style"_atom) continue;
    const std::string sheet = element.ChildText();
    for (const std::string_view rule : base::Split(sheet, '}')) ApplyRule(rule, document);
  }
  for (dom::Element& element : dom::DescendantElements(document)) {
    SetAsAttributes(std::string(element.GetAttribute("style"_atom)), element);
  }
}

// A missing side follows from the `viewBox`, which with both missing fits the default size.
Point NaturalSize(const dom::Element& root) {
  Point size = {SvgLength(root, "width"_atom, 0), SvgLength(root, "height"_atom, 0)};
  const std::vector<float> box = ParseNumbers(root.GetAttribute("viewBox"_atom));
  if (box.size() == 4 && box[2] > 0 && box[3] > 0) {
    const float ratio = box[2] / box[3];
    if (size.x <= 0 && size.y <= 0) size.y = std::min(kDefaultSize.y, kDefaultSize.x / ratio);
    if (size.x <= 0) size.x = size.y * ratio;
    if (size.y <= 0) size.y = size.x / ratio;
  }
  const auto side = [](float asked, float usual) {
    return asked > 0 ? std::clamp(std::round(asked), 1.0F, kLargestSide) : usual;
  };
  return {side(size.x, kDefaultSize.x), side(size.y, kDefaultSize.y)};
}

}  // namespace

std::shared_ptr<const image::Image> DecodeSvg(std::string_view bytes) {
  if (bytes.find("<svg") == std::string_view::npos) return nullptr;
  // Nothing loads or runs in a document that is not the window's.
  dom::Document& document = dom::Document::Create(dom::Window::Current());
  dom::Element* root =
      html::ParseFragment(bytes, document.CreateElement("div"_atom)).FirstElementChild();
  if (!root || !root->is_svg()) return nullptr;
  document.AppendChild(*root);
  TurnStylesIntoAttributes(document);

  const Point size = NaturalSize(*root);
  const float density =
      std::clamp(std::floor(kDrawnSide / std::max(size.x, size.y)), 1.0F, kMostDensity);
  Surface surface(Rect{0, 0, size.x * density, size.y * density});
  surface.SetTransform(Scale(density, density));
  DrawSvgFile(*root, {0, 0, size.x, size.y}, surface);
  return image::Image::FromBitmap(static_cast<int>(size.x), static_cast<int>(size.y),
                                  std::move(surface).TakeBitmap());
}

}  // namespace paint
