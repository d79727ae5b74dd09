#include <algorithm>
#include <ranges>

#include "absl/functional/function_ref.h"
#include "base/strings.h"
#include "renderer_proc/css/properties/shorthand_forms.h"
#include "renderer_proc/css/syntax/serialize.h"

namespace css {
namespace {

using Strings = std::vector<std::string>;
using Texts = Shorthand::Texts;

std::string JoinSides(Strings sides) {
  while (sides.size() > 1 && sides.back() == sides[sides.size() == 4 ? 1 : 0]) sides.pop_back();
  return JoinParts(sides);
}

// Empties each text that its shorthand could leave out.
void ClearOmitted(Texts& texts) {
  for (size_t i = 0; i < texts.of.size(); ++i) {
    if (texts.of[i] == texts.members[i].omitted) texts.of[i].clear();
  }
}

std::string JoinOr(const Strings& parts, const char* if_empty) {
  const std::string text = JoinParts(parts);
  return text.empty() ? if_empty : text;
}

Strings ComponentsOf(std::string_view text) {
  const Tokens tokens(text);
  Strings components;
  for (TokenStream rest = tokens.stream(); !rest.AtEnd();)
    components.emplace_back(rest.Next().source);
  return components;
}

// Calls `serialize` with one item of each list at a time. Member `leader` says how many there are.
std::string JoinLayers(const Texts& texts, size_t leader,
                       absl::FunctionRef<std::string(Texts& layer, bool is_last)> serialize) {
  std::vector<Strings> lists;
  for (const std::string& text : texts.of) {
    const Tokens tokens(text);
    lists.emplace_back();
    for (const TokenStream& item : tokens.stream().SplitAtCommas()) {
      lists.back().emplace_back(item.source());
    }
  }
  Strings layers;
  const size_t count = lists[leader].size();
  for (size_t i = 0; i < count; ++i) {
    Texts layer{texts.members, {}, texts.is_computed};
    for (const Strings& list : lists) layer.of.push_back(list[i % list.size()]);
    layers.push_back(serialize(layer, i + 1 == count));
  }
  return JoinParts(layers, ", ");
}

std::string Slashed(const std::string& text) { return text.empty() ? "" : "/ " + text; }

std::string SerializeGridTemplate(const Strings& of) {
  const auto& [rows, columns, areas] = std::tie(of[0], of[1], of[2]);
  if (areas == "none") return rows == "none" && columns == "none" ? rows : rows + " / " + columns;
  const Strings strings = ComponentsOf(areas);
  const Strings sizes = ComponentsOf(rows);
  if (strings.size() != sizes.size() || rows == "none") return {};
  Strings parts;
  for (size_t i = 0; i < strings.size(); ++i) {
    parts.insert(parts.end(), {strings[i], sizes[i] == "auto" ? "" : sizes[i]});
  }
  if (columns != "none") parts.push_back(Slashed(columns));
  return JoinParts(parts);
}

}  // namespace

std::string SerializeSides(Texts& texts) { return JoinSides(texts.of); }

std::string SerializeAll(Texts& texts) { return JoinParts(texts.of); }

std::string SerializeNamed(Texts& texts) {
  const std::string first = texts.of[0];
  if (!texts.is_computed) ClearOmitted(texts);
  return JoinOr(texts.of, first.c_str());
}

std::string SerializeBorder(Texts& texts) {
  if (!texts.is_computed) ClearOmitted(texts);
  const size_t sides = texts.of.size() / 3;
  for (size_t i = 0; i < texts.of.size(); ++i) {
    if (texts.of[i] != texts.of[i - i % sides]) return {};
  }
  return JoinParts({texts.of[0], texts.of[sides], texts.of[2 * sides]});
}

std::string SerializeRadii(Texts& texts) {
  Strings across;
  Strings down;
  for (const std::string& corner : texts.of) {
    const Strings radius = ComponentsOf(corner);
    across.push_back(radius.front());
    down.push_back(radius.back());
  }
  return JoinParts({JoinSides(across), across == down ? "" : Slashed(JoinSides(down))});
}

std::string SerializeFont(Texts& texts) {
  if (texts.is_computed && texts.of[2] == "400") texts.of[2].clear();
  ClearOmitted(texts);
  texts.of[4] = Slashed(texts.of[4]);
  return JoinParts(texts.of);
}

std::string SerializeListStyle(Texts& texts) {
  return texts.is_computed ? texts.of[0] + " none " + texts.of[1] : SerializeNamed(texts);
}

std::string SerializeTextDecoration(Texts& texts) {
  std::erase_if(texts.of, [](const std::string& text) {
    return text == "initial" || text == "none" || text == "auto" || text == "solid" ||
           text == "currentcolor";
  });
  return JoinOr(texts.of, "none");
}

std::string SerializeWhiteSpace(Texts& texts) {
  for (const WhiteSpaceKeyword& keyword : kWhiteSpaceKeywords) {
    if (keyword.collapse == texts.of[0] && keyword.wrap == texts.of[1]) {
      return std::string(keyword.name);
    }
  }
  return JoinParts(texts.of);
}

std::string SerializeGridLines(Texts& texts) {
  Strings& lines = texts.of;
  while (lines.size() > 1) {
    const std::string& partner = lines[lines.size() == 4 ? 1 : 0];
    const bool is_name = partner == SerializeIdentifier(partner);
    if (lines.back() != (is_name ? partner : "auto")) break;
    lines.pop_back();
  }
  return JoinParts(lines, " / ");
}

std::string SerializeGrid(Texts& texts) {
  Strings& of = texts.of;
  if (of.size() == 3) return SerializeGridTemplate(of);
  if (texts.is_computed) return JoinParts(of, " / ");
  if (of[3] == "row" && of[4] == "auto" && of[5] == "auto") return SerializeGridTemplate(of);
  const std::string flow = of[3].ends_with("dense") ? "auto-flow dense" : "auto-flow";
  const size_t axis = of[3].starts_with("column") ? 1 : 0;
  if (of[axis] != "none" || of[2] != "none" || of[5 - axis] != "auto") return {};
  of[axis] = JoinParts({flow, of[4 + axis] == "auto" ? "" : of[4 + axis]});
  return of[0] + " / " + of[1];
}

std::string SerializePosition(Texts& texts) {
  return JoinLayers(texts, 0, [](Texts& layer, bool) { return JoinParts(layer.of); });
}

std::string SerializeBackground(Texts& texts) {
  return JoinLayers(texts, 0, [](Texts& layer, bool is_last) {
    ClearOmitted(layer);
    Strings& of = layer.of;
    if (!is_last) of[8].clear();
    of[3] = Slashed(of[3]);
    if (!of[3].empty() && of[1].empty()) of[1] = "0% 0%";
    if (!layer.is_computed) return JoinOr(of, "none");
    return JoinParts({of[8], of[0], of[4], of[5], of[1], of[2], of[3], of[6], of[7]});
  });
}

std::string SerializeTransition(Texts& texts) {
  return JoinLayers(texts, 4, [](Texts& layer, bool) {
    const std::string duration = layer.of[1];
    ClearOmitted(layer);
    const Strings& of = layer.of;
    // The first time is the duration, so a delay needs one before it.
    return JoinOr({of[4], of[3].empty() ? of[1] : duration, of[2], of[3], of[0]}, "all");
  });
}

std::string SerializeAnimation(Texts& texts) {
  return JoinLayers(texts, 7, [](Texts& layer, bool) {
    if (layer.is_computed) ClearOmitted(layer);
    if (layer.is_computed && layer.of[0] == "0s" && layer.of[2].empty()) layer.of[0].clear();
    return JoinOr(layer.of, "none");
  });
}

}  // namespace css
