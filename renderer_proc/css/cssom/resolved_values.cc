#include "renderer_proc/css/cssom/resolved_values.h"

#include <algorithm>
#include <array>

#include "renderer_proc/css/cascade/restyle.h"
#include "renderer_proc/css/properties/serialize_computed.h"
#include "renderer_proc/css/properties/shorthands.h"
#include "renderer_proc/css/style_engine.h"
#include "renderer_proc/css/syntax/serialize.h"
#include "renderer_proc/dom/flat_tree.h"

namespace css {
namespace {

using enum PropertyId;
using Used = std::optional<std::string>;

// If `id` is one of the four properties that start with `top`, which of them.
std::optional<size_t> SideOf(PropertyId id, PropertyId top) {
  const size_t side = IndexOf(id) - IndexOf(top);
  return side < 4 ? std::optional(side) : std::nullopt;
}

std::string SidePixels(const Edges<float>& edges, size_t side) {
  return SerializePixels(std::array{edges.top, edges.right, edges.bottom, edges.left}[side]);
}

bool IsGrid(Display display) {
  return display == Display::kGrid || display == Display::kInlineGrid;
}

bool HasPercentages(const TransformList& list) {
  return std::ranges::any_of(list, [](const TransformFunction& each) {
    return each.offset.x.has_percent() || each.offset.y.has_percent();
  });
}

}  // namespace

ResolvedValues::ResolvedValues(dom::Element& element, Pseudo pseudo)
    : element_(element), pseudo_(pseudo) {
  StyleEngine& engine = StyleEngine::Of(element);
  engine.Update("getComputedStyle");
  style_ = StyleOf(element, pseudo);
  has_box_ =
      style_ && style_->display() != Display::kNone && style_->display() != Display::kContents;
  if (!style_) style_ = ComputeUnrenderedStyle(element, pseudo, engine.resolver());
}

const UsedBox* ResolvedValues::box() {
  const auto& used_box = StyleEngine::Of(element_).hooks().used_box;
  if (has_box_ && !box_ && used_box) box_ = used_box(element_, pseudo_);
  return box_ ? &*box_ : nullptr;
}

std::string ResolvedValues::Get(PropertyName property) {
  if (property.id == kCustom) {
    const std::string* value =
        CustomProperties::Find(style_->custom_properties().get(), property.custom);
    return value ? *value : "";
  }
  const Shorthand* shorthand = ShorthandOf(property.id);
  if (!shorthand) return GetLonghand(property.id);
  std::vector<std::string> texts;
  for (const Shorthand::Member& member : MembersOf(*shorthand)) {
    const bool is_left_out =
        member.id == kTextDecorationColor && style_->text_decoration_color().is_current;
    texts.push_back(is_left_out ? "currentcolor" : GetLonghand(member.id));
  }
  return SerializeShorthand(*shorthand, std::move(texts), true);
}

std::string ResolvedValues::GetLonghand(PropertyId id) {
  const ComputedStyle& style = *style_;
  id = ToPhysical(id, style.direction());
  if (Used used = GetUsed(id)) return *used;
  if (const auto side = SideOf(id, kBorderTopWidth))
    return SidePixels(style.border_widths(), *side);
  if (id == kCaretColor && !style.caret_color()) id = kColor;
  std::string text = SerializeComputed(id, style);
  if ((id == kMinWidth || id == kMinHeight) && text == "auto" && !IsFlexOrGridItem()) return "0px";
  const bool is_generated = pseudo_ == Pseudo::kBefore || pseudo_ == Pseudo::kAfter;
  return id == kContent && is_generated && text == "normal" ? "none" : text;
}

bool ResolvedValues::IsFlexOrGridItem() const {
  const dom::Element* parent =
      pseudo_ == Pseudo::kNone ? dom::FlatParentElement(element_) : &element_;
  if (!has_box_ || !parent) return false;
  while (StyleOf(*parent)->display() == Display::kContents)
    parent = dom::FlatParentElement(*parent);
  const Display display = StyleOf(*parent)->display();
  return display == Display::kFlex || display == Display::kInlineFlex || IsGrid(display);
}

// A length in pixels is its own answer, and forces no layout.
Used ResolvedValues::GetUsed(PropertyId id) {
  const ComputedStyle& style = *style_;
  if (id == kWidth || id == kHeight) return GetSize(id);
  if (id == kTransform || id == kTransformOrigin) return GetTransform(id);
  if ((id == kGridTemplateColumns || id == kGridTemplateRows) && IsGrid(style.display()) && box()) {
    const std::vector<float>& tracks = id == kGridTemplateColumns ? box()->columns : box()->rows;
    return tracks.empty() ? "none" : JoinEach(tracks, " ", SerializePixels);
  }
  const bool is_offset = SideOf(id, kTop) && style.position() != Position::kStatic &&
                         style.position() != Position::kSticky;
  if (!is_offset && !SideOf(id, kMarginTop) && !SideOf(id, kPaddingTop)) return std::nullopt;
  if (SerializeComputed(id, style).ends_with("px") || !box()) return std::nullopt;
  if (const auto side = SideOf(id, kMarginTop)) return SidePixels(box()->margin, *side);
  if (const auto side = SideOf(id, kPaddingTop)) return SidePixels(box()->padding, *side);
  return SidePixels(box()->inset, IndexOf(id) - IndexOf(kTop));
}

Used ResolvedValues::GetSize(PropertyId id) {
  const UsedBox* used = box();
  if (!used || !used->is_sized) return std::nullopt;
  const auto across = [id](const Edges<float>& edges) {
    return id == kWidth ? edges.left + edges.right : edges.top + edges.bottom;
  };
  float size = id == kWidth ? used->width : used->height;
  if (style_->box_sizing() == BoxSizing::kContentBox)
    size -= across(style_->border_widths()) + across(used->padding);
  return SerializePixels(std::max(size, 0.0F));
}

Used ResolvedValues::GetTransform(PropertyId id) {
  if (id == kTransform && !has_box_) return "none";
  if ((id == kTransform && !HasPercentages(style_->transform())) || !box()) return std::nullopt;
  if (id == kTransform) return SerializeTransform(style_->transform(), box()->width, box()->height);
  const LengthPair& origin = style_->transform_origin();
  return SerializePixels(origin.x.Resolve(box()->width)) + " " +
         SerializePixels(origin.y.Resolve(box()->height));
}

}  // namespace css
