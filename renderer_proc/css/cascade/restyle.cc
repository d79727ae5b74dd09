#include "renderer_proc/css/cascade/restyle.h"

#include <algorithm>
#include <ranges>

#include "renderer_proc/css/cascade/element_style.h"
#include "renderer_proc/dom/flat_tree.h"

namespace css {
namespace {

using dom::Element;

void RecordDependency(Element& element, Dependency what) {
  ElementStyle::Of(element).state.dependencies |= static_cast<uint8_t>(what);
}

bool MayAnimate(const StylePtr& style) {
  return style && &style->motion_group() != &InitialStyle().motion_group();
}

class Restyler {
 public:
  explicit Restyler(const RestyleSetup& setup) : setup_(setup), restyles_all_(setup.restyles_all) {}

  // It keeps a stack of its own, as a tree can be deeper than the thread's.
  size_t Run(Element& root) {
    Visit(root, Parent::OfRoot(), false);
    while (!levels_.empty()) {
      Level& level = levels_.back();
      if (Element* child = NextChild(level)) {
        Visit(*child, {*level.style, level.display}, level.forces_children);
      } else {
        Leave();
      }
    }
    return count_;
  }

 private:
  // An element whose children are being visited.
  struct Level {
    // Null inside it, if the children are hidden.
    const StylePtr* style;
    Display display;
    bool forces_children;
    bool visits_all;
    uint32_t queued_children;
    Element* next_child;
    std::vector<const Targets*> targets;
    size_t deep_targets_before;
  };

  static Element* NextChild(Level& level) {
    while (Element* child = level.next_child) {
      const ElementStyle* data = ElementStyle::Find(child);
      const bool is_queued = data && data->state.work.is_queued;
      if (is_queued) --level.queued_children;
      level.next_child = level.visits_all || level.queued_children > 0
                             ? dom::FlatElementFrom(dom::FlatNextSibling(*child))
                             : nullptr;
      if (is_queued || level.visits_all) return child;
    }
    return nullptr;
  }

  bool IsTargeted(const Element& element) const {
    if (levels_.empty()) return false;
    return std::ranges::any_of(levels_.back().targets,
                               [&](auto* each) { return each->children.Contains(element); }) ||
           std::ranges::any_of(deep_targets_,
                               [&](const KeySet* each) { return each->Contains(element); });
  }

  void Visit(Element& element, const Parent& parent, bool is_forced) {
    ElementStyle& data = ElementStyle::Of(element);
    ElementStyle::Work work = std::exchange(data.state.work, {});
    // They would point into an index that is gone.
    if (setup_.restyles_all) work.targets.clear();
    const bool showed_children = data.shows_children();
    bool forces_children = false;
    if (work.is_dirty || is_forced || restyles_all_ || IsTargeted(element)) {
      forces_children = Recompute(element, data, parent);
    } else if (work.has_independent_change) {
      forces_children = RecomputeIndependent(element, data, parent);
    }
    // A change of the box that children go in passes through `display: contents`.
    forces_children |=
        is_forced && data.state.style && data.state.style->display() == Display::kContents;
    if ((showed_children || data.shows_children()) && dom::FlatFirstElementChild(element)) {
      Enter(element, data, parent, std::move(work), forces_children);
    }
  }

  void Enter(Element& element, const ElementStyle& data, const Parent& parent,
             ElementStyle::Work work, bool forces_children) {
    const bool visits_all =
        forces_children || restyles_all_ || !work.targets.empty() || !deep_targets_.empty();
    if (!visits_all && work.queued_children == 0) return;
    const Parent own =
        data.shows_children() ? parent.Below(data.state.style) : Parent{NoStyle(), Display::kNone};
    const bool has_one = !visits_all && work.queued_children == 1 && work.last_queued_child;
    levels_.push_back({&own.style, own.display, forces_children, visits_all, work.queued_children,
                       has_one ? work.last_queued_child : dom::FlatFirstElementChild(element),
                       std::move(work.targets), deep_targets_.size()});
    for (const Targets* each : levels_.back().targets) {
      const KeySet* keys = &each->descendants;
      if (!keys->empty() && std::ranges::count(deep_targets_, keys) == 0)
        deep_targets_.push_back(keys);
    }
    ancestors_.Push(element);
  }

  void Leave() {
    ancestors_.Pop();
    deep_targets_.resize(levels_.back().deep_targets_before);
    levels_.pop_back();
  }

  // Returns whether the children must follow.
  bool Recompute(Element& element, ElementStyle& data, const Parent& parent) {
    Resolver& resolver = setup_.resolver;
    StylePtr base;
    if (parent.style) {
      ++count_;
      resolver.Match(element, matcher_, &ancestors_);
      base = resolver.Resolve(Pseudo::kNone, parent);
    }
    const StylePtr before = data.state.style;
    Commit({element, Pseudo::kNone, before, base, parent.style}, parent, data);
    const StylePtr& after = data.state.style;
    if (levels_.empty() && after->font_size() != resolver.environment().root_font_size) {
      resolver.SetRootFontSize(after->font_size());
      restyles_all_ = true;
    }
    for (const Pseudo pseudo : kPseudoElements) {
      const StylePtr own =
          data.shows_children() ? ResolvePseudo(element, pseudo, parent.Below(after)) : nullptr;
      if (own || data.style(pseudo))
        Commit({element, pseudo, StylePtr(data.style(pseudo)), own, after},
               after ? parent.Below(after) : parent, data);
    }
    if (before == after) return false;
    return !before || !after || data.state.is_inherited_from ||
           before->display() != after->display() || !before->InheritsLike(*after);
  }

  // The same for a box that script moves, with no matching and no cascade.
  bool RecomputeIndependent(Element& element, ElementStyle& data, const Parent& parent) {
    const ElementStyle::State& state = data.state;
    if (state.is_animated || state.pseudo_styles || levels_.empty())
      return Recompute(element, data, parent);
    ++count_;
    const StylePtr before = state.style;
    const StylePtr after = std::make_shared<const ComputedStyle>(ApplyIndependent(
        *before, *parent.style, *data.inline_block(), setup_.resolver.environment()));
    Commit({element, Pseudo::kNone, before, after, parent.style}, parent, data);
    return state.is_inherited_from;
  }

  StylePtr ResolvePseudo(const Element& element, Pseudo pseudo, const Parent& own) {
    Resolver& resolver = setup_.resolver;
    if (pseudo == Pseudo::kMarker) {
      return own.style->display() == Display::kListItem ? resolver.Resolve(pseudo, own) : nullptr;
    }
    if (!resolver.HasRulesFor(pseudo)) return nullptr;
    if (pseudo == Pseudo::kPlaceholder) {
      return element.HasAttribute("placeholder"_atom) ? resolver.Resolve(pseudo, own) : nullptr;
    }
    StylePtr style = resolver.Resolve(pseudo, own);
    return style->content().items.empty() || style->display() == Display::kNone ? nullptr : style;
  }

  // Stores the new style, unless it equals the old one, and tells layout.
  void Commit(Animator::Subject subject, const Parent& parent, ElementStyle& data) {
    if (MayAnimate(subject.base) &&
        (!subject.before || subject.before->display() == Display::kNone)) {
      subject.starting = setup_.resolver.ResolveStartingStyle(subject.pseudo, parent);
    }
    data.state.is_animated |= data.animations || MayAnimate(subject.base);
    Animator::Result result = data.state.is_animated && setup_.animator
                                  ? setup_.animator->Animate(subject)
                                  : Animator::Result{subject.base};
    const StylePtr& before = subject.before;
    const bool has_both = before && result.style;
    const bool is_same = before == result.style || (has_both && *before == *result.style);
    if (is_same && !result.changes_compositor) return;
    Change needs = has_both ? Compare(*before, *result.style) : Change::kBoxes;
    if (result.changes_compositor) needs = std::max(needs, Change::kComposite);
    if (!is_same) data.SetStyle(subject.pseudo, std::move(result.style));
    if (setup_.hooks.did_change_style) {
      setup_.hooks.did_change_style(
          {subject.element, subject.pseudo, before, data.style(subject.pseudo), needs});
    }
  }

  const RestyleSetup& setup_;
  bool restyles_all_;
  Matcher matcher_{nullptr, RecordDependency};
  AncestorFilter ancestors_;
  std::vector<Level> levels_;
  // What the ancestors of the element being visited ask to have restyled at any depth.
  std::vector<const KeySet*> deep_targets_;
  size_t count_ = 0;
};

}  // namespace

size_t Restyle(Element& root, const RestyleSetup& setup) { return Restyler(setup).Run(root); }

StylePtr ComputeUnrenderedStyle(Element& element, Pseudo pseudo, Resolver& resolver) {
  std::vector<Element*> path;
  for (Element* each = &element; each; each = dom::FlatParentElement(*each)) path.push_back(each);
  Matcher matcher(nullptr);
  StylePtr style = Parent::OfRoot().style;
  Display display = Parent::OfRoot().display;
  for (Element* each : path | std::views::reverse) {
    resolver.Match(*each, matcher, nullptr);
    style = resolver.Resolve(Pseudo::kNone, {style, display});
    display = Parent{style, display}.Below(style).display;
  }
  return pseudo == Pseudo::kNone ? style : resolver.Resolve(pseudo, {style, display});
}

}  // namespace css
