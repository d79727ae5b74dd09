#include "renderer_proc/css/queries.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "base/strings.h"
#include "renderer_proc/css/selectors/matcher.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/dom/window.h"

namespace css {
namespace {

using dom::Element;
using Kind = SimpleSelector::Kind;

// Scripts use the same few selectors again and again.
class SelectorCache : public script::Object {
 public:
  explicit SelectorCache(web::GlobalScope& /*scope*/) {}

  // Good until the next call.
  const SelectorList& Parse(const std::string& text) {
    constexpr size_t kMaxEntries = 256;
    if (const auto found = parsed_.find(text); found != parsed_.end()) return *found->second;
    SelectorListPtr list = ParseSelectors(Tokens(text).stream());
    if (!list) {
      throw script::DomException(
          "SyntaxError", text.empty() ? "The provided selector is empty."
                                      : base::StrCat("'", text, "' is not a valid selector."));
    }
    if (parsed_.size() == kMaxEntries) parsed_.clear();
    return *(parsed_[text] = std::move(list));
  }

 private:
  absl::flat_hash_map<std::string, SelectorListPtr> parsed_;
};

const SelectorList& Parse(const dom::Node& node, const std::string& text) {
  return node.window().Get<SelectorCache>().Parse(text);
}

// The elements that a query must try: from `first`, in tree order, within `root`.
struct Candidates {
  Element* first;
  const dom::Node* root;
  bool is_only_first = false;
};

// A unique id in the selector spares a walk of the whole document, as in `#list > li`.
Candidates FindCandidates(const dom::Node& root, const SelectorList& selectors) {
  const Candidates all{dom::NextElementInTree(root, &root), &root};
  if (selectors.size() > 1 || !root.is_connected() || !root.Root().is_document()) return all;
  const std::vector<CompoundSelector>& compounds = selectors[0].compounds;
  for (size_t i = compounds.size(); i-- > 0;) {
    const bool is_subject = i + 1 == compounds.size();
    if (!is_subject && IsSibling(compounds[i + 1].combinator)) continue;
    const auto id = std::ranges::find(compounds[i].simples, Kind::kId, &SimpleSelector::kind);
    if (id == compounds[i].simples.end() || root.document().CountElementsWithId(id->name) > 1)
      continue;
    Element* element = root.document().GetElementById(id->name);
    const bool is_inside =
        element && element != &root && (root.is_document() || root.Contains(element));
    if (is_subject || !element) return {is_inside ? element : nullptr, &root, true};
    if (is_inside) return {dom::NextElementInTree(*element, element), element};
  }
  return all;
}

// Most elements fail on the class or the type of the subject, which is quick to test.
class QuickFilter {
 public:
  explicit QuickFilter(const SelectorList& selectors) {
    if (selectors.size() > 1) return;
    for (const SimpleSelector& simple : selectors[0].compounds.back().simples) {
      if (simple.kind == Kind::kClass) class_ = simple.name;
      if (simple.kind == Kind::kType && simple.name == simple.name_as_written) type_ = simple.name;
    }
  }

  bool Passes(const Element& element) const {
    return (type_.empty() || element.local_name() == type_) &&
           (class_.empty() || element.HasClass(class_));
  }

 private:
  dom::Atom type_;
  dom::Atom class_;
};

std::vector<dom::Node*> Query(dom::Node& root, const std::string& text, size_t limit) {
  const SelectorList& selectors = Parse(root, text);
  const Candidates candidates = FindCandidates(root, selectors);
  const QuickFilter filter(selectors);
  Matcher matcher(dom::AsElement(&root));
  std::vector<dom::Node*> found;
  for (Element* each = candidates.first; each;
       each = dom::NextElementInTree(*each, candidates.root)) {
    if (filter.Passes(*each) && matcher.MatchesAny(selectors, *each)) found.push_back(each);
    if (found.size() == limit || candidates.is_only_first) break;
  }
  return found;
}

}  // namespace

Element* QuerySelector(dom::Node& root, const std::string& selectors) {
  const std::vector<dom::Node*> found = Query(root, selectors, 1);
  return found.empty() ? nullptr : dom::AsElement(found[0]);
}

std::vector<dom::Node*> QuerySelectorAll(dom::Node& root, const std::string& selectors) {
  return Query(root, selectors, std::numeric_limits<size_t>::max());
}

bool Matches(Element& element, const std::string& selectors) {
  return Matcher(&element).MatchesAny(Parse(element, selectors), element);
}

Element* Closest(Element& element, const std::string& selectors) {
  const SelectorList& list = Parse(element, selectors);
  Matcher matcher(&element);
  Element* each = &element;
  while (each && !matcher.MatchesAny(list, *each)) each = each->parent_element();
  return each;
}

}  // namespace css
