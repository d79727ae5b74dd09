#include "renderer_proc/paint/page_painter.h"

#include "absl/container/flat_hash_set.h"
#include "proto/settings.pb.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/paint/fingerprint.h"
#include "renderer_proc/paint/hit_test.h"
#include "renderer_proc/paint/layerize.h"
#include "renderer_proc/paint/projection.h"
#include "renderer_proc/paint/step_painter.h"
#include "renderer_proc/web/events/wheel_listeners.h"
#include "renderer_proc/web/fetch/resource.h"

namespace paint {
namespace {

// How far the compositor can scroll, while the main thread is stuck, before it runs out of page.
constexpr float kScrollMargin = 2000;

void AddWheelRegions(dom::Window& window, PaintOrder& order) {
  absl::flat_hash_set<const web::EventTarget*> listening;
  for (const auto& target : window.Get<web::WheelListeners>().BlockingTargets()) {
    listening.insert(target.get());
  }
  const auto is_blocking = [&](const dom::Node* node) {
    if (listening.empty()) return false;
    while (node && !listening.contains(node)) node = dom::FlatParent(*node);
    return node || listening.contains(&window);
  };

  LayerTree& tree = order.tree;
  const dom::Node* root = window.document().document_element();
  const WheelRegion page = {.rect = tree.viewport,
                            .scrolls = tree.page_space,
                            .is_blocking = is_blocking(root ? root : &window.document())};
  tree.wheel_regions = {page};
  for (const PaintStep& step : order.steps) {
    if (step.kind == PaintStep::Kind::kCanvas) continue;
    const bool blocks = !listening.empty() && is_blocking(step.subject().element());
    // Until something differs from the page, there is nothing for a region to cover.
    const bool is_inner_scroller =
        step.scrolls != page.scrolls && tree.spaces[step.scrolls].scroller;
    if (tree.wheel_regions.size() == 1 && blocks == page.is_blocking && !is_inner_scroller)
      continue;
    if (const std::optional<RoundedRect> shape = HitShapeOf(step)) {
      tree.wheel_regions.push_back({shape->rect, step.placement, step.scrolls, blocks});
    }
  }
}

// The area of a block of text is that of the rectangle around all its lines.
void FindLargest(const std::vector<PaintedContent>& content, const LayerTree& tree,
                 PagePainter::Result& result) {
  const Projection projection(tree);
  const dom::Element* element = nullptr;
  Rect seen;
  for (const PaintedContent& piece : content) {
    if (tree.groups[piece.placement.group].opacity == 0) continue;
    if (std::exchange(element, piece.element) != piece.element) seen = {};
    seen = seen.Unite(Map(projection.ToScreen(piece.placement.space), piece.rect)
                          .Intersect(projection.ClipBounds(piece.placement.clip)));
    const auto area = static_cast<int64_t>(std::min(seen.width * seen.height, piece.most_area));
    if (area <= result.largest_area) continue;
    result.largest = piece.element;
    result.largest_area = area;
  }
}

}  // namespace

PagePainter::PagePainter(web::GlobalScope& scope) : scope_(scope) {
  dom::Window::Current().document().AddObserver(*this);
}

PagePainter::Result PagePainter::Paint() {
  const layout::LayoutTree& layout = layout::LayoutTree::Current();
  const uint64_t wheel_listeners_version = scope_.Get<web::WheelListeners>().version();
  if (!is_invalid_ && layout_version_ == layout.version() &&
      wheel_listeners_version_ == wheel_listeners_version) {
    return {};
  }
  is_invalid_ = false;
  layout_version_ = layout.version();
  wheel_listeners_version_ = wheel_listeners_version;

  const base::GuiLane lane("paint");
  PaintOrder order =
      FindPaintOrder(layout.viewport(), ToFloat(layout.viewport().border_box()), kScrollMargin);
  Painting painting =
      PaintSteps(order.steps, [this](const std::string& url) { return FindBackgroundImage(url); });
  AddWheelRegions(dom::Window::Current(), order);
  scope_.clock().Spend(base::Duration(scope_.settings().cost().paint()) * painting.list.size());
  Layerize(std::move(painting.list), order.tree);

  const uint64_t fingerprint = Fingerprint::Of(order.tree);
  if (last_tree_ && fingerprint == last_fingerprint_) return {};
  last_fingerprint_ = fingerprint;
  last_tree_ = std::make_shared<const LayerTree>(std::move(order.tree));
  Result result = {last_tree_, !painting.content.empty()};
  FindLargest(painting.content, *last_tree_, result);
  return result;
}

void PagePainter::Invalidate() {
  is_invalid_ = true;
  if (did_invalidate_) did_invalidate_();
}

void PagePainter::ForgetLastTree() {
  is_invalid_ = true;
  last_tree_ = nullptr;
}

// SVG's shapes have no boxes, so layout takes no notice of them.
void PagePainter::InvalidateIfSvg(const dom::Node* node) {
  if (const dom::Element* element = dom::AsElement(node); element && element->is_svg()) {
    Invalidate();
  }
}

void PagePainter::DidChangeText(dom::CharacterData& node) { InvalidateIfSvg(node.parent()); }

void PagePainter::DidChangeAttribute(dom::Element& element, dom::Atom /*name*/,
                                     const std::string* /*old_value*/) {
  InvalidateIfSvg(&element);
}

// A native control shows its states without the help of a style sheet.
void PagePainter::DidChangeState(dom::Element& element, dom::State /*state*/) {
  if (element.layout_box() && element.layout_box()->role != layout::Role::kNone) Invalidate();
}

// Simplified: the load starts at paint and not at style, so it does not delay the load event.
std::shared_ptr<const image::Image> PagePainter::FindBackgroundImage(const std::string& url) {
  const auto [entry, is_new] = background_images_.try_emplace(url);
  if (!is_new) return entry->second;
  if (const std::optional<net::Url> parsed = net::Url::Parse(url)) {
    const web::ResourceRequest request = {
        .url = *parsed, .destination = net::Destination::kImage, .initiator_type = "css"};
    web::LoadResource(scope_, request, [this, url](web::Resource resource) {
      if (!resource.ok()) return scope_.Warn(resource.Failure());
      background_images_[url] = image::Image::FromBytes(std::move(resource.body));
      Invalidate();
    });
  }
  return nullptr;
}

}  // namespace paint
