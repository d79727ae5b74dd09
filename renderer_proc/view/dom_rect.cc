#include "renderer_proc/view/dom_rect.h"

#include <array>

#include "script/bindings.h"

namespace view {
namespace {

using layout::RectF;

constexpr std::array<std::pair<const char*, double RectF::*>, 4> kFields = {
    {{"x", &RectF::x}, {"y", &RectF::y}, {"width", &RectF::width}, {"height", &RectF::height}}};

double Edge(double start, double size, bool is_far) {
  return std::isnan(size) || (size > 0) == is_far ? start + size : start;
}

constexpr std::array<std::pair<const char*, double (*)(const RectF&)>, 4> kEdges = {{
    {"top", [](const RectF& rect) { return Edge(rect.y, rect.height, false); }},
    {"right", [](const RectF& rect) { return Edge(rect.x, rect.width, true); }},
    {"bottom", [](const RectF& rect) { return Edge(rect.y, rect.height, true); }},
    {"left", [](const RectF& rect) { return Edge(rect.x, rect.width, false); }},
}};

template <typename T>
void DeclareMakers(script::Members& members) {
  using Number = std::optional<double>;
  members.Constructor([](Number x, Number y, Number width, Number height) -> T& {
    return script::New<T>(
        RectF{x.value_or(0), y.value_or(0), width.value_or(0), height.value_or(0)});
  });
  members.Static("fromRect", [](const script::Dictionary& other) -> T& {
    RectF rect;
    other.Read("height", rect.height);
    other.Read("width", rect.width);
    other.Read("x", rect.x);
    other.Read("y", rect.y);
    return script::New<T>(rect);
  });
  members.Serializable([](T& self) -> script::Reviver {
    return [rect = self.rect]() -> script::Object& { return script::New<T>(rect); };
  });
}

void DeclareReadOnly(script::Members& members) {
  DeclareMakers<DomRectReadOnly>(members);
  for (const auto& [name, field] : kFields) {
    members.Attribute(name, [field = field](DomRectReadOnly& self) { return self.rect.*field; });
  }
  for (const auto& [name, edge] : kEdges) {
    members.Attribute(name, [edge = edge](DomRectReadOnly& self) { return edge(self.rect); });
  }
  members.Method("toJSON", [](DomRectReadOnly& self) {
    script::Value json = script::Value::NewObject();
    for (const auto& [name, field] : kFields) json.Set(name, self.rect.*field);
    for (const auto& [name, edge] : kEdges) json.Set(name, edge(self.rect));
    return json;
  });
}

void DeclareWritable(script::Members& members) {
  DeclareMakers<DomRect>(members);
  for (const auto& [name, field] : kFields) {
    members.Attribute(
        name, [field = field](DomRect& self) { return self.rect.*field; },
        [field = field](DomRect& self, double value) { self.rect.*field = value; });
  }
}

}  // namespace

const script::Interface<DomRectReadOnly> DomRectReadOnly::kInterface("DOMRectReadOnly", nullptr,
                                                                     DeclareReadOnly);
const script::Interface<DomRect> DomRect::kInterface("DOMRect", &DomRectReadOnly::kInterface,
                                                     DeclareWritable);
const script::Interface<DomRectList> DomRectList::kInterface("DOMRectList", nullptr, Declare);

DomRectList::DomRectList(const std::vector<RectF>& rects) {
  for (const RectF& rect : rects) rects_.push_back(&script::New<DomRect>(rect));
}

void DomRectList::Declare(script::Members& members) {
  const auto length = [](DomRectList& self) { return static_cast<uint32_t>(self.rects_.size()); };
  const auto item = [](DomRectList& self, uint32_t index) {
    return index < self.rects_.size() ? self.rects_[index] : nullptr;
  };
  members.Attribute("length", length);
  members.Method("item", item);
  members.Indexed(length, item);
}

RectF ForScript(const RectF& rect) {
  const auto x = static_cast<float>(rect.x);
  const auto y = static_cast<float>(rect.y);
  return {x, y, static_cast<float>(rect.right()) - x, static_cast<float>(rect.bottom()) - y};
}

}  // namespace view
