#include "base/strings.h"
#include "renderer_proc/css/rules/conditions.h"
#include "renderer_proc/css/rules/rule.h"
#include "renderer_proc/css/syntax/serialize.h"

namespace css {
namespace {

using base::StrCat;

// Chromium: only the first line of each child is indented.
std::string Group(const std::string& prelude, const Rule& rule) {
  std::string text = prelude + " {";
  if (const std::string own = rule.declarations.Serialize(); !own.empty()) text += "\n  " + own;
  for (const RulePtr& child : rule.children) text += "\n  " + Serialize(*child);
  return text + "\n}";
}

std::string OneLine(const std::string& prelude, const std::string& declarations) {
  return JoinParts({prelude, "{", declarations, "}"});
}

std::string MediaText(const Rule& rule) { return EvaluateMediaQueries(rule.condition, {}).text; }

std::string SerializeImport(const Rule& rule) {
  std::string layer = rule.layers.empty() ? "" : "layer";
  if (!layer.empty() && !rule.layers[0].empty()) layer += StrCat("(", rule.layers[0], ")");
  return JoinParts(
             {StrCat("@import url(", SerializeString(rule.name), ")"), layer, MediaText(rule)}) +
         ";";
}

std::string SerializeRegistration(const Registration& registration) {
  const auto& initial = registration.initial_value;
  return StrCat("syntax: ", SerializeString(registration.syntax),
                "; inherits: ", registration.inherits ? "true;" : "false;",
                initial ? StrCat(" initial-value: ", *initial, ";") : "");
}

}  // namespace

std::string SerializeOffsets(const Rule& keyframe) {
  return JoinEach(keyframe.offsets, ", ",
                  [](double offset) { return SerializeNumber(offset * 100) + "%"; });
}

std::string Serialize(const Rule& rule) {
  using enum Rule::Kind;
  switch (rule.kind) {
    case kStyle:
      if (!rule.children.empty()) return Group(Serialize(*rule.selectors), rule);
      return OneLine(Serialize(*rule.selectors), rule.declarations.Serialize());
    case kNestedDeclarations:
      return rule.declarations.Serialize();
    case kMedia:
      return Group(JoinParts({"@media", MediaText(rule)}), rule);
    case kSupports:
      return Group("@supports " + rule.condition, rule);
    case kStartingStyle:
      return Group("@starting-style", rule);
    case kLayerBlock:
      return Group(JoinParts({"@layer", rule.layers[0]}), rule);
    case kLayerStatement:
      return StrCat("@layer ", JoinParts(rule.layers, ", "), ";");
    case kImport:
      return SerializeImport(rule);
    case kKeyframes: {
      // Chromium: a space follows this brace.
      std::string text = Group("@keyframes " + SerializeIdentifier(rule.name), rule);
      return text.insert(text.find('\n'), " ");
    }
    case kKeyframe:
      return OneLine(SerializeOffsets(rule), rule.declarations.Serialize());
    case kProperty:
      return OneLine("@property " + rule.name, SerializeRegistration(*rule.registration));
  }
  return {};
}

}  // namespace css
