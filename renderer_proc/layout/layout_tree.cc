#include "renderer_proc/layout/layout_tree.h"

#include "base/lanes.h"
#include "base/strings.h"
#include "proto/settings.pb.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/forms/appearance.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/box_style.h"
#include "renderer_proc/layout/caret.h"
#include "renderer_proc/layout/element_content.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/layout/tree_builder.h"
#include "renderer_proc/text/font.h"
#include "renderer_proc/web/timing/hooks.h"

namespace layout {
namespace {

// The viewport always scrolls, if only for script.
css::Overflow OverflowOfViewport(css::Overflow overflow) {
  if (overflow == css::Overflow::kVisible) return css::Overflow::kAuto;
  return overflow == css::Overflow::kClip ? css::Overflow::kHidden : overflow;
}

}  // namespace

// Turns changes to the document into dirty marks.
class LayoutTree::Watcher : public dom::TreeObserver {
 public:
  explicit Watcher(LayoutTree& tree) : tree_(tree), builder_(*tree.builder_) {}

  void DidInsert(dom::Node& node) override { SiblingsDidChange(node); }

  void WillRemove(dom::Node& node) override {
    builder_.Detach(node);
    tree_.scrollers_->WillRemove(node);
    SiblingsDidChange(node);
  }

  void DidEnterFlatTree(dom::Node& node) override { DidInsert(node); }
  void WillLeaveFlatTree(dom::Node& node) override { WillRemove(node); }

  void DidChangeText(dom::CharacterData& node) override {
    if (!node.is_text()) return;
    Box* box = node.layout_box();
    if (box) {
      MarkContentDirty(*box);
      tree_.DidChange(true);
    }
    // Whether white space alone gets a box depends on its neighbours.
    if (!box || node.data().find_first_not_of(base::kWhitespace) == std::string::npos) {
      SiblingsDidChange(node);
    }
  }

  void DidChangeAttribute(dom::Element& element, dom::Atom name, const std::string*) override {
    if (element.is_svg()) tree_.DidChange(true);
    const Box* box = element.layout_box();
    if (!box || name == "class"_atom || name == "style"_atom) return;
    if (name == "open"_atom || name == "start"_atom || name == "reversed"_atom) {
      ChildrenDidChange(element);
    } else if (name == "value"_atom && element.Is("li"_atom)) {
      SiblingsDidChange(element);
    } else if (box->rare || name == "colspan"_atom || name == "rowspan"_atom ||
               name == "span"_atom || name == "type"_atom) {
      DidChangeContent(element);
    }
  }

  // A control is drawn differently when it is checked, hovered or focused.
  void DidChangeState(dom::Element& element, dom::State state) override {
    const Box* box = element.layout_box();
    if (box && (box->role > Role::kEmbedded || state == dom::State::kChecked))
      tree_.DidChange(true);
  }

  void DidChangeContent(dom::Element& element) override { tree_.ContentDidChange(element); }

 private:
  void SiblingsDidChange(const dom::Node& node) {
    if (dom::Node* parent = dom::FlatParent(node)) ChildrenDidChange(*parent);
  }

  void ChildrenDidChange(dom::Node& parent) {
    const dom::Element* element = dom::AsElement(&parent);
    if (builder_.ChildrenDidChange(parent) || (element && element->is_svg())) tree_.DidChange(true);
  }

  LayoutTree& tree_;
  TreeBuilder& builder_;
};

LayoutTree& LayoutTree::Current() { return web::GlobalScope::Current().Get<LayoutTree>(); }

LayoutTree::LayoutTree(web::GlobalScope& scope)
    : scope_(scope),
      document_(static_cast<dom::Window&>(scope).document()),
      viewport_(std::make_unique<Box>(BoxKind::kViewport, &document_,
                                      std::make_shared<const css::ComputedStyle>())),
      scrollers_(std::make_unique<Scrollers>()),
      builder_(std::make_unique<TreeBuilder>(*scrollers_)),
      watcher_(std::make_unique<Watcher>(*this)) {
  viewport_->rect = {0, 0, scope.settings().display().width(), scope.settings().display().height()};
  viewport_->contains_fixed = viewport_->is_formatting_root = true;
  viewport_->overflow_x = viewport_->overflow_y = css::Overflow::kAuto;
  scrollers_->Sync(*viewport_);
  document_.set_layout_box(viewport_.get());
  builder_->ChildrenDidChange(document_);
  document_.AddObserver(*watcher_);

  css::Hooks& hooks = css::HooksOf(document_);
  hooks.did_change_style = [this](const css::StyleChange& change) {
    builder_->StyleDidChange(change);
    if (change.needs != css::Change::kNothing) DidChange(change.needs > css::Change::kComposite);
  };
  hooks.font_units = [](const css::FontGroup& description) {
    const text::FontMetrics& font = text::Font::For(description).metrics();
    return css::FontUnits{font.x_height, font.zero_width, static_cast<float>(font.line_spacing)};
  };
}

LayoutTree::~LayoutTree() = default;

bool LayoutTree::NeedsUpdate() const {
  return css::NeedsStyleUpdate(document_) || builder_->has_work() || viewport_->needs_layout;
}

void LayoutTree::Update(std::string_view forced_by) {
  css::UpdateStyle(document_, forced_by);
  if (!builder_->has_work() && !viewport_->needs_layout) return;
  const std::string detail = css::DescribeForcing(forced_by);
  const base::GuiLane lane("layout", detail);
  const web::ForcedLayoutTimer timer(scope_);
  LayOut(lane);
}

void LayoutTree::LayOut(const base::GuiLane& lane) {
  lane.CheckHasThread();
  builder_->Rebuild(*viewport_);
  UpdateViewportStyle();
  const Size size = SizeOf(viewport_->rect);
  Pass& pass = CurrentPass() = {document_.in_quirks_mode(), CurrentPass().number + 1};
  layout::LayOut(*viewport_,
                 {.width = size.width, .height = size.height, .percent_height = size.height});
  scrollers_->ClampAll();
  RevealCaret();
  scope_.clock().Spend(base::Duration(scope_.settings().cost().layout()) * pass.boxes_laid_out);
}

// The viewport takes its overflow and its direction from the root or from the body.
void LayoutTree::UpdateViewportStyle() {
  const dom::Element* root = document_.document_element();
  if (!root || !root->layout_box()) return;
  const css::ComputedStyle* source = root->layout_box()->style.get();
  css::Direction direction = source->direction();
  if (Box* body = document_.body() ? document_.body()->layout_box() : nullptr) {
    direction = body->style->direction();
    if (source->overflow_x() == css::Overflow::kVisible &&
        source->overflow_y() == css::Overflow::kVisible) {
      source = body->style.get();
    }
    const auto before = std::pair(body->overflow_x, body->overflow_y);
    ApplyStyle(*body);
    scrollers_->Sync(*body);
    if (before != std::pair(body->overflow_x, body->overflow_y)) MarkStyleDirty(*body);
  }
  viewport_->overflow_x = OverflowOfViewport(source->overflow_x());
  viewport_->overflow_y = OverflowOfViewport(source->overflow_y());
  if (direction != viewport_->style->direction()) {
    css::ComputedStyle style;
    style.set_direction(direction);
    viewport_->style = std::make_shared<const css::ComputedStyle>(style);
    MarkContentDirty(*viewport_);
  }
}

void LayoutTree::RevealCaret() {
  const dom::Element* control = std::exchange(edited_control_, {}).get();
  if (!control || !control->layout_box()) return;
  const forms::ShownText shown = forms::ShownTextOf(*control);
  const CaretScroll scroll =
      ScrollToCaret(*control->layout_box(), shown.is_placeholder ? 0 : shown.caret);
  if (scroll.scroller) scrollers_->Set(*scroll.scroller, scroll.offset);
}

Box* LayoutTree::BoxOf(const dom::Node& node) const { return node.layout_box(); }

Box* LayoutTree::BoxOf(const dom::Element& element, css::Pseudo pseudo) const {
  return builder_->BoxOf(element, pseudo);
}

Box* LayoutTree::FindScroller(int id) const { return scrollers_->Find(id); }

void LayoutTree::SetScrollOffset(Box& box, Point offset) {
  if (scrollers_->Set(box, offset)) DidChange(false);
}

std::vector<int> LayoutTree::TakeMovedScrollers() { return scrollers_->TakeMoved(); }

bool LayoutTree::HasMovedScrollers() const { return scrollers_->has_moved(); }

void LayoutTree::ContentDidChange(dom::Element& element) {
  if (!element.layout_box()) return;
  if (element.HasState(dom::State::kFocus)) edited_control_ = script::Weak(element);
  builder_->ElementDidChange(element);
  DidChange(true);
}

void LayoutTree::DidChange(bool content) {
  ++version_;
  if (content) ++content_version_;
  if (did_invalidate_) did_invalidate_();
}

}  // namespace layout
