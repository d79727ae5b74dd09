#include "renderer_proc/layout/generated_content.h"

#include <array>

#include "absl/container/flat_hash_map.h"
#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/css/unsupported.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/layout/box_layout.h"
#include "renderer_proc/layout/box_style.h"
#include "renderer_proc/layout/element_content.h"

namespace layout {
namespace {

using css::CounterStyle;
using Item = css::ContentItem;

// Spells a number in `symbols`, each of which is `size` bytes. Without a zero, as a, b, ... aa.
std::string Spell(int64_t number, std::string_view symbols, size_t size, bool has_zero) {
  const auto base = static_cast<int64_t>(symbols.size() / size);
  std::string text;
  do {
    if (!has_zero) --number;
    text.insert(0, symbols.substr(number % base * size, size));
    number /= base;
  } while (number > 0);
  return text;
}

std::string Roman(int64_t number) {
  static constexpr std::array<std::pair<int, std::string_view>, 13> kNumerals = {{{1000, "m"},
                                                                                  {900, "cm"},
                                                                                  {500, "d"},
                                                                                  {400, "cd"},
                                                                                  {100, "c"},
                                                                                  {90, "xc"},
                                                                                  {50, "l"},
                                                                                  {40, "xl"},
                                                                                  {10, "x"},
                                                                                  {9, "ix"},
                                                                                  {5, "v"},
                                                                                  {4, "iv"},
                                                                                  {1, "i"}}};
  constexpr int kLargest = 3999;
  if (number > kLargest) return base::StrCat(number);
  std::string text;
  for (const auto& [value, numeral] : kNumerals) {
    for (; number >= value; number -= value) text += numeral;
  }
  return text;
}

// CSS Counter Styles. A number that a style cannot show is shown in decimal.
std::string Format(int64_t number, CounterStyle style) {
  constexpr std::string_view kLatin = "abcdefghijklmnopqrstuvwxyz";
  if (style == CounterStyle::kNone) return {};
  if (style < CounterStyle::kDecimal || style >= CounterStyle::kDisclosureOpen) return "•";
  if (style == CounterStyle::kDecimalLeadingZero && number >= 0) {
    return base::StrCat(number < 10 ? "0" : "", number);
  }
  switch (number > 0 ? style : CounterStyle::kDecimal) {
    case CounterStyle::kLowerAlpha:
    case CounterStyle::kLowerLatin:
      return Spell(number, kLatin, 1, false);
    case CounterStyle::kUpperAlpha:
    case CounterStyle::kUpperLatin:
      return base::ToUpper(Spell(number, kLatin, 1, false));
    case CounterStyle::kLowerRoman:
      return Roman(number);
    case CounterStyle::kUpperRoman:
      return base::ToUpper(Roman(number));
    case CounterStyle::kLowerGreek:
      return Spell(number, "αβγδεζηθικλμνξοπρστυφχψω", 2, false);
    case CounterStyle::kCjkDecimal:
      return Spell(number, "〇一二三四五六七八九", 3, true);
    default:
      return base::StrCat(number);
  }
}

bool IsBullet(const css::ListStyleType& type) {
  return !type.text &&
         (type.style < CounterStyle::kDecimal || type.style >= CounterStyle::kDisclosureOpen);
}

// The one text box of a pseudo-element, which may be in anonymous boxes.
Box* TextBoxOf(Box& pseudo) {
  Box* box = &pseudo;
  while (!box->children.empty()) box = box->children[0];
  return box->kind == BoxKind::kText ? box : nullptr;
}

void SetText(Box& pseudo, std::string text) {
  Box* box = TextBoxOf(pseudo);
  if (!box || box->text() == text) return;
  box->EnsureRare().text = std::move(text);
  MarkContentDirty(*box);
}

Box* MarkerOf(Box& item) {
  for (Box* box = &item; !box->children.empty();) {
    box = box->children[0];
    if (box->pseudo == css::Pseudo::kMarker) return box;
    if (!box->is_wrapper) break;
  }
  return nullptr;
}

bool IsListItem(const Box* box) {
  return box->kind == BoxKind::kBlock && box->style->display() == css::Display::kListItem;
}

class CounterWalk {
 public:
  // A counter that a box makes lasts until its parent ends.
  void VisitChildren(Box& parent, const Box& scope) {
    for (Box* child : parent.children) {
      if (child->kind > BoxKind::kInline) continue;
      if (child->is_wrapper) {
        VisitChildren(*child, scope);
        continue;
      }
      Count(*child, scope);
      if (child->pseudo != css::Pseudo::kNone && UsesCounters(*child->style)) {
        SetText(*child, Evaluate(child->style->content(), scope));
      }
      VisitChildren(*child, *child);
      for (auto& [name, nested] : counters_) {
        if (!nested.empty() && nested.back().scope == child) nested.pop_back();
      }
    }
  }

 private:
  struct Counter {
    const Box* scope;
    int64_t value = 0;
  };

  void Reset(const std::string& name, int value, const Box& scope) {
    std::vector<Counter>& nested = counters_[name];
    if (nested.empty() || nested.back().scope != &scope) nested.push_back({&scope});
    nested.back().value = value;
  }

  std::vector<Counter>& InScope(const std::string& name, const Box& scope) {
    if (counters_[name].empty()) Reset(name, 0, scope);
    return counters_[name];
  }

  void Count(const Box& box, const Box& scope) {
    const css::ComputedStyle& style = *box.style;
    const bool is_list =
        dom::IsHtmlElement(box.node, "ol"_atom) || dom::IsHtmlElement(box.node, "ul"_atom);
    if (is_list && box.pseudo == css::Pseudo::kNone) Reset("list-item", 0, box);
    if (IsListItem(&box)) ++InScope("list-item", scope).back().value;
    for (const auto& [name, value] : style.counter_reset()) Reset(name, value, scope);
    for (const auto& [name, by] : style.counter_increment())
      InScope(name, scope).back().value += by;
    for (const auto& [name, value] : style.counter_set()) InScope(name, scope).back().value = value;
  }

  std::string Evaluate(const css::Content& content, const Box& scope) {
    std::string text;
    for (const Item& item : content.items) {
      if (item.kind == Item::Kind::kText) {
        text += item.text;
      } else if (item.kind == Item::Kind::kOpenQuote) {
        text += quote_depth_++ == 0 ? "“" : "‘";
      } else if (item.kind == Item::Kind::kCloseQuote) {
        if (quote_depth_ > 0) text += --quote_depth_ == 0 ? "”" : "’";
      } else if (item.kind != Item::Kind::kImage) {
        const std::vector<Counter>& nested = InScope(item.text, scope);
        for (size_t i = item.kind == Item::Kind::kCounters ? 0 : nested.size() - 1;;) {
          text += Format(nested[i].value, item.style);
          if (++i == nested.size()) break;
          text += item.separator;
        }
      }
    }
    return text;
  }

  absl::flat_hash_map<std::string, std::vector<Counter>> counters_;
  int quote_depth_ = 0;
};

}  // namespace

Box* NewGeneratedBox(BoxKind kind, Box& parent, std::string text) {
  auto* box = new Box(kind, nullptr, parent.style);
  box->parent = &parent;
  if (!text.empty()) box->EnsureRare().text = std::move(text);
  ApplyStyle(*box);
  return box;
}

css::StylePtr MarkerStyle(const dom::Element& item) {
  const css::StylePtr& own = css::StyleOf(item);
  const css::StylePtr& declared = css::StyleOf(item, css::Pseudo::kMarker);
  const css::ListStyleType& type = own->list_style_type();
  const bool has_content = declared && !declared->content().items.empty();
  if ((type.style == CounterStyle::kNone && !type.text && !has_content) ||
      (declared && declared->content().is_none)) {
    return nullptr;
  }
  // The items of a list ask for the same one in turn.
  thread_local css::StylePtr last_source;
  thread_local css::StylePtr last;
  const css::StylePtr& source = declared ? declared : own;
  if (source != last_source) {
    css::ComputedStyle style = css::ComputedStyle::InheritFrom(*source);
    const bool is_inside = own->list_style_position() == css::ListStylePosition::kInside;
    style.set_display(is_inside ? css::Display::kInline : css::Display::kBlock);
    if (declared) style.set_content(declared->content());
    style.set_white_space_collapse(css::WhiteSpaceCollapse::kPreserve);
    style.set_text_wrap_mode(css::TextWrapMode::kNowrap);
    style.set_text_transform(css::TextTransform::kNone);
    style.set_text_indent({});
    last_source = source;
    last = std::make_shared<const css::ComputedStyle>(style);
  }
  return last;
}

// Simplified: an image in `content` is left out.
std::vector<Box*> NewGeneratedChildren(Box& pseudo) {
  const css::ComputedStyle& style = *pseudo.style;
  if (style.content().items.empty()) {
    const css::ListStyleType& type = style.list_style_type();
    return {NewGeneratedBox(IsBullet(type) ? BoxKind::kBullet : BoxKind::kText, pseudo,
                            type.text.value_or(""))};
  }
  std::string text;
  for (const Item& item : style.content().items) {
    if (item.kind == Item::Kind::kText) text += item.text;
    if (item.kind == Item::Kind::kImage) css::MarkUnsupported("CSS value", "content: url()");
  }
  if (text.empty() && !UsesCounters(style)) return {};
  return {NewGeneratedBox(BoxKind::kText, pseudo, std::move(text))};
}

bool UsesCounters(const css::ComputedStyle& style) {
  return std::ranges::any_of(style.content().items, [](const Item& item) {
    return item.kind != Item::Kind::kText && item.kind != Item::Kind::kImage;
  });
}

void NumberListItems(const Box& list, std::span<Box* const> children) {
  const auto count = std::ranges::count_if(children, IsListItem);
  if (count == 0) return;
  const dom::Element* ol = dom::IsHtmlElement(list.node, "ol"_atom) ? list.element() : nullptr;
  const bool is_reversed = ol && ol->HasAttribute("reversed"_atom);
  int64_t number = is_reversed ? count : 1;
  if (ol) number = IntegerAttribute(*ol, "start"_atom).value_or(number);
  for (Box* item : children) {
    if (!IsListItem(item)) continue;
    number = IntegerAttribute(*item->element(), "value"_atom).value_or(number);
    const css::ListStyleType& type = item->style->list_style_type();
    Box* marker = type.text || IsBullet(type) ? nullptr : MarkerOf(*item);
    if (marker && marker->style->content().items.empty()) {
      SetText(*marker,
              Format(number, type.style) + (type.style == CounterStyle::kCjkDecimal ? "、" : ". "));
    }
    number += is_reversed ? -1 : 1;
  }
}

void UpdateCountersAndQuotes(Box& root) { CounterWalk().VisitChildren(root, root); }

}  // namespace layout
