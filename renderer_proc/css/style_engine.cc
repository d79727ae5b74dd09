#include "renderer_proc/css/style_engine.h"

#include <algorithm>

#include "base/auto_reset.h"
#include "base/lanes.h"
#include "base/strings.h"
#include "proto/settings.pb.h"
#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/css/cascade/restyle.h"
#include "renderer_proc/css/cssom/style_sheet.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/web/timing/hooks.h"

namespace css {

StyleEngine& StyleEngine::Of(const dom::Node& node) { return node.window().Get<StyleEngine>(); }

StyleEngine::StyleEngine(web::GlobalScope& scope)
    : document_(static_cast<dom::Window&>(scope).document()) {
  document_.AddObserver(invalidator_);
}

void StyleEngine::Trace(script::Tracer& tracer) const { tracer.Visit(sheets_, shadow_sheets_); }

void StyleEngine::SetViewport(const Viewport& viewport) {
  if (std::exchange(viewport_, viewport) != viewport) DidChangeRules();
}

std::span<CSSStyleSheet* const> StyleEngine::SheetsOfTree(const dom::Node& node) const {
  const dom::ShadowRoot* root = dom::ContainingShadowRoot(node);
  if (!root) return sheets_;
  const auto found = shadow_sheets_.find(root);
  return found == shadow_sheets_.end() ? std::span<CSSStyleSheet* const>() : found->second;
}

void StyleEngine::AddSheet(CSSStyleSheet& sheet) {
  const dom::ShadowRoot* root = dom::ContainingShadowRoot(*sheet.owner());
  std::vector<CSSStyleSheet*>& sheets = root ? shadow_sheets_[root] : sheets_;
  const auto precedes = [](const CSSStyleSheet* a, const CSSStyleSheet* b) {
    return dom::Precedes(*a->owner(), *b->owner());
  };
  const bool is_last = sheets.empty() || precedes(sheets.back(), &sheet);
  sheets.insert(is_last ? sheets.end() : std::ranges::upper_bound(sheets, &sheet, precedes),
                &sheet);
  DidChangeRules();
}

void StyleEngine::RemoveSheet(CSSStyleSheet& sheet) {
  const dom::ShadowRoot* root = dom::ContainingShadowRoot(*sheet.owner());
  std::erase(root ? shadow_sheets_[root] : sheets_, &sheet);
  if (root && shadow_sheets_[root].empty()) shadow_sheets_.erase(root);
  DidChangeRules();
}

void StyleEngine::DidChangeRules() {
  invalidator_.set_reaches(nullptr);
  resolver_.reset();
  index_.reset();
  ++rules_version_;
  DidMarkDirty();
}

void StyleEngine::DidChangeInlineStyle(dom::Element& element, bool is_independent) {
  if (!element.IsInActiveDocument()) return;
  if (is_independent) return invalidator_.DidSetIndependentProperty(element);
  invalidator_.DidChangeAttribute(element, "style"_atom, nullptr);
}

void StyleEngine::DidChangeAnimations(dom::Element& element) {
  ElementStyle::Of(element).state.is_animated = true;
  if (element.IsInActiveDocument()) invalidator_.MarkDirty(element);
}

void StyleEngine::DidMarkDirty() {
  if (!std::exchange(needs_update_, true) && !is_about_to_update_ && hooks_.did_invalidate)
    hooks_.did_invalidate();
}

void StyleEngine::DidRemoveAnimated(dom::Element& element) {
  if (animator_) animator_->DidRemove(element);
}

void StyleEngine::DidChangeMediaAttribute(dom::Element& element) {
  if (std::ranges::count(SheetsOfTree(element), &element, &CSSStyleSheet::owner) > 0)
    DidChangeRules();
}

void StyleEngine::IndexRules() {
  std::vector<RuleIndex::Sheet> active;
  const auto add_sheets = [&](const dom::Node& root, const dom::Element* host) {
    for (const CSSStyleSheet* sheet : SheetsOfTree(root)) {
      const std::string& media = sheet->owner()->GetAttribute("media"_atom);
      if (!sheet->disabled() && EvaluateMediaQueries(media, viewport_).matches)
        active.push_back({&sheet->rules(), host});
    }
  };
  add_sheets(document_, nullptr);
  if (!shadow_sheets_.empty()) {
    for (const dom::Node& node : dom::ShadowIncludingDescendants(document_)) {
      if (const dom::ShadowRoot* root = dom::ShadowRootOf(node)) add_sheets(*root, root->host());
    }
  }
  index_ = std::make_unique<RuleIndex>(active, viewport_, document_.in_quirks_mode());
  resolver_ =
      std::make_unique<Resolver>(*index_, Environment{.viewport_width = viewport_.width,
                                                      .viewport_height = viewport_.height,
                                                      .base_url = &document_.base_url(),
                                                      .registrations = &index_->registrations(),
                                                      .font_units = &hooks_.font_units});
  invalidator_.set_reaches(&index_->reaches());
}

size_t StyleEngine::Update(std::string_view forced_by) {
  if (animator_) {
    // The passing of time must not ask for a frame, or each frame would ask for the next.
    const base::AutoReset quiet(is_about_to_update_, true);
    animator_->WillUpdateStyle();
  }
  dom::Element* root = document_.document_element();
  if (!needs_update_ || !root) return 0;
  const std::string detail = DescribeForcing(forced_by);
  const base::GuiLane lane("style", detail);
  const web::ForcedLayoutTimer timer(document_.window());
  const bool restyles_all = !index_;
  if (restyles_all) IndexRules();
  needs_update_ = false;
  const size_t count = Restyle(*root, {*resolver_, hooks_, animator_, restyles_all});
  dom::Window& window = document_.window();
  window.clock().Spend(base::Duration(window.settings().cost().style()) * count);
  return count;
}

}  // namespace css
