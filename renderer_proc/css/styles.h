#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "renderer_proc/css/computed_style.h"

namespace dom {
class Document;
class Element;
}  // namespace dom

// What the later stages of the pipeline see of style.
namespace css {

// Restyles whatever has changed, in a GUI lane named "style". With nothing to do it returns at
// once and takes no lane. If script forced it, `forced_by` names the member, as "offsetWidth".
void UpdateStyle(dom::Document& document, std::string_view forced_by = {});
bool NeedsStyleUpdate(dom::Document& document);
// The detail of a forced lane: "forced by offsetWidth at app.js:12". Empty if nothing records it.
std::string DescribeForcing(std::string_view forced_by);

// The style as of the last UpdateStyle. Null for an element that is out of the document or inside
// one with `display: none`, and for a pseudo-element that it does not have: ::before and ::after
// need `content`, ::marker a list item, and ::placeholder the attribute.
const StylePtr& StyleOf(const dom::Element& element, Pseudo pseudo = Pseudo::kNone);

void SetViewportSize(dom::Document& document, float width, float height);

// HTML's "evaluate media queries and report changes", for the rendering task.
void ReportMediaQueryChanges(dom::Document& document);

struct StyleChange {
  dom::Element& element;
  Pseudo pseudo;
  // Either may be null, and `needs` is then kBoxes. StyleOf already gives `after`.
  const StylePtr& before;
  const StylePtr& after;
  Change needs;
};

// Sizes that only the font knows, in pixels.
struct FontUnits {
  float ex = 0;
  float ch = 0;
  float normal_line_height = 0;
};

// What only layout knows, for getComputedStyle.
struct UsedBox {
  // Of the border box.
  float width = 0;
  float height = 0;
  // False for an inline box, to which `width` and `height` do not apply.
  bool is_sized = true;
  Edges<float> margin;
  Edges<float> padding;
  // For a positioned box.
  Edges<float> inset;
  // The size of each track, for a grid container.
  std::vector<float> columns;
  std::vector<float> rows;
};

// How style reaches the layers above it. Each may be left empty.
struct Hooks {
  // UpdateStyle has something to do, where it had nothing.
  std::function<void()> did_invalidate;
  // Called within UpdateStyle, parents first, whenever StyleOf changes. Not called for elements
  // that leave the document.
  std::function<void(const StyleChange&)> did_change_style;
  std::function<FontUnits(const FontGroup&)> font_units;
  // Brings layout up to date. Nothing if the element has no box.
  std::function<std::optional<UsedBox>(dom::Element&, Pseudo)> used_box;
};
Hooks& HooksOf(dom::Document& document);

// For canvas. `currentcolor` is black, and relative font sizes refer to `parent`.
std::optional<Color> ParseColor(std::string_view text);
std::optional<FontGroup> ParseFont(std::string_view text, const FontGroup& parent);
// For DOMMatrix.
std::optional<TransformList> ParseTransform(std::string_view text);

}  // namespace css
