#include "renderer_proc/view/scroll_members.h"

#include <array>

#include "renderer_proc/dom/window.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/layout/overflow.h"
#include "renderer_proc/view/element_geometry.h"
#include "renderer_proc/view/scrolling.h"
#include "script/bindings.h"

namespace view {
namespace {

using layout::Box;
using layout::LayoutUnit;
using Arguments = script::Rest<script::Value>;

constexpr std::array<std::string_view, 3> kBehaviors = {"auto", "instant", "smooth"};
constexpr std::array<std::string_view, 4> kAlignments = {"start", "center", "end", "nearest"};

template <typename Enum>
void ReadEnum(const script::Dictionary& options, std::string_view member,
              std::span<const std::string_view> names, std::string_view type, Enum& value) {
  std::string text;
  if (options.Read(member, text)) value = static_cast<Enum>(script::ParseEnum(text, names, type));
}

struct ScrollToOptions {
  std::optional<double> left;
  std::optional<double> top;
  ScrollBehavior behavior = ScrollBehavior::kAuto;
};

ScrollToOptions OptionsOf(const Arguments& arguments) {
  if (arguments.size() >= 2) return {arguments[0].As<double>(), arguments[1].As<double>()};
  ScrollToOptions read;
  if (arguments.empty()) return read;
  const script::Dictionary options(arguments[0]);
  ReadEnum(options, "behavior", kBehaviors, "ScrollBehavior", read.behavior);
  options.Read("left", read.left);
  options.Read("top", read.top);
  return read;
}

// The box whose scrolling the window, or this element, speaks for.
Box* ScrolledBox(dom::Window& /*window*/, std::string_view member) {
  layout::LayoutTree& tree = layout::LayoutTree::Current();
  tree.Update(member);
  return &tree.viewport();
}
Box* ScrolledBox(dom::Element& element, std::string_view member) {
  if (element.IsInActiveDocument() && &element == ScrollingElement(element.document())) {
    return ScrolledBox(element.window(), member);
  }
  Box* box = ForceBox(element, member);
  // A text field scrolls the block inside it.
  if (box && box->role == layout::Role::kTextField) return box->children[0];
  return box && box->has_rect() ? box : nullptr;
}

void Scroll(Box* box, const ScrollToOptions& options, bool is_relative) {
  if (!box || !box->is_scroll_container()) return;
  const auto along = [is_relative](std::optional<double> wanted, LayoutUnit now) {
    if (!wanted) return now;
    return LayoutUnit::Nearest(std::isfinite(*wanted) ? *wanted : 0) + (is_relative ? now : 0);
  };
  const layout::Point now = box->scroll_offset();
  Scrolling::Current().ScrollTo(*box, {along(options.left, now.x), along(options.top, now.y)},
                                options.behavior);
}

template <typename Self>
void DeclareScrollMethods(script::Members& members) {
  for (const std::string_view name : {"scroll", "scrollTo", "scrollBy"}) {
    members.Method(name, [name](Self& self, const Arguments& arguments) {
      const ScrollToOptions options = OptionsOf(arguments);
      Scroll(ScrolledBox(self, name), options, name == "scrollBy");
    });
  }
}

template <typename Self>
auto OffsetGetter(const char* name, LayoutUnit layout::Point::*axis) {
  return [name, axis](Self& self) {
    const Box* box = ScrolledBox(self, name);
    return box ? (box->scroll_offset().*axis).px() : 0;
  };
}

void DeclareScrollSize(script::Members& members, const char* name, LayoutUnit layout::Rect::*side) {
  members.Attribute(name, [name, side](dom::Element& self) {
    const Box* box = ScrolledBox(self, name);
    if (!box) return 0;
    layout::Rect rect = layout::OverflowOf(*box).scrollable;
    if (box->parent && box->is_anonymous()) rect = Outset(rect, box->parent->padding);
    return (rect.*side).Round();
  });
}

void ScrollIntoView(dom::Element& element, const std::optional<script::Value>& argument) {
  ScrollAlignment vertical = ScrollAlignment::kStart;
  ScrollAlignment horizontal = ScrollAlignment::kNearest;
  ScrollBehavior behavior = ScrollBehavior::kAuto;
  if (argument && (argument->is_object() || argument->is_null())) {
    const script::Dictionary options(*argument);
    ReadEnum(options, "behavior", kBehaviors, "ScrollBehavior", behavior);
    ReadEnum(options, "block", kAlignments, "ScrollLogicalPosition", vertical);
    ReadEnum(options, "inline", kAlignments, "ScrollLogicalPosition", horizontal);
  } else if (argument && !argument->As<bool>()) {
    vertical = ScrollAlignment::kEnd;
  }
  if (const Box* box = ForceBox(element, "scrollIntoView")) {
    Scrolling::Current().ScrollIntoView(*box, vertical, horizontal, behavior);
  }
}

}  // namespace

void DeclareWindowScrolling(script::Members& members) {
  for (const char* name : {"scrollX", "pageXOffset"}) {
    members.Attribute(name, OffsetGetter<dom::Window>(name, &layout::Point::x));
  }
  for (const char* name : {"scrollY", "pageYOffset"}) {
    members.Attribute(name, OffsetGetter<dom::Window>(name, &layout::Point::y));
  }
  DeclareScrollMethods<dom::Window>(members);
}

void DeclareElementScrolling(script::Members& members) {
  members.Attribute("scrollLeft", OffsetGetter<dom::Element>("scrollLeft", &layout::Point::x),
                    [](dom::Element& self, double left) {
                      Scroll(ScrolledBox(self, "scrollLeft"), {.left = left}, false);
                    });
  members.Attribute("scrollTop", OffsetGetter<dom::Element>("scrollTop", &layout::Point::y),
                    [](dom::Element& self, double top) {
                      Scroll(ScrolledBox(self, "scrollTop"), {.top = top}, false);
                    });
  DeclareScrollSize(members, "scrollWidth", &layout::Rect::width);
  DeclareScrollSize(members, "scrollHeight", &layout::Rect::height);
  DeclareScrollMethods<dom::Element>(members);
  members.Method("scrollIntoView", ScrollIntoView);
}

void ScrollToFragment(dom::Element* target) {
  if (target) return ScrollIntoView(*target, std::nullopt);
  Scroll(ScrolledBox(dom::Window::Current(), {}), {0, 0}, false);
}

}  // namespace view
