#include "renderer_proc/dom/compare.h"

#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/traversal.h"

namespace dom {
namespace {

// An attribute stands where its element does.
const Node& PlaceOf(const Node& node) {
  const auto* attr = script::Cast<Attr>(&node);
  return attr && attr->element() ? *attr->element() : node;
}

size_t IndexAmongAttributes(const Node& node) {
  const auto& attr = static_cast<const Attr&>(node);
  const std::span<const Attribute> all = attr.element()->attributes();
  return std::ranges::find(all, &attr.value(), [](auto& each) { return &each.value; }) -
         all.begin();
}

bool HaveEqualAttributes(const Element& a, const Element& b) {
  return a.attributes().size() == b.attributes().size() &&
         std::ranges::all_of(a.attributes(), [&](const Attribute& each) {
           const std::string* value =
               b.FindAttributeNs(each.name.namespace_uri, each.name.local_name);
           return value && *value == each.value;
         });
}

bool AreEqualAlone(const Node& a, const Node& b) {
  if (a.type() != b.type() || a.child_count() != b.child_count()) return false;
  if (const auto* x = script::Cast<Attr>(&a)) {
    const auto& y = static_cast<const Attr&>(b);
    return x->name().local_name == y.name().local_name &&
           x->name().namespace_uri == y.name().namespace_uri && x->value() == y.value();
  }
  if (const Element* x = AsElement(&a)) {
    const Element& y = *AsElement(&b);
    return x->name().ToString() == y.name().ToString() &&
           x->name().namespace_uri == y.name().namespace_uri && HaveEqualAttributes(*x, y);
  }
  if (a.NodeName() != b.NodeName()) return false;
  if (const auto* x = script::Cast<DocumentType>(&a)) {
    const auto& y = static_cast<const DocumentType&>(b);
    return x->public_id() == y.public_id() && x->system_id() == y.system_id();
  }
  return !AsCharacterData(&a) || AsCharacterData(&a)->data() == AsCharacterData(&b)->data();
}

}  // namespace

uint16_t CompareDocumentPosition(const Node& node, const Node& other) {
  if (&node == &other) return 0;
  const Node& here = PlaceOf(node);
  const Node& there = PlaceOf(other);
  const bool is_attr = &here != &node;
  const bool other_is_attr = &there != &other;
  if (&here == &there && is_attr && other_is_attr) {
    const bool precedes = IndexAmongAttributes(other) < IndexAmongAttributes(node);
    return kImplementationSpecific | (precedes ? kPreceding : kFollowing);
  }
  const Node* common = CommonAncestor(here, there);
  if (!common) {
    // Any order will do, as long as it is always the same.
    const bool precedes = std::less()(&there.Root(), &here.Root());
    return kDisconnected | kImplementationSpecific | (precedes ? kPreceding : kFollowing);
  }
  if (common == &there && !other_is_attr) return kContains | kPreceding;
  if (common == &here && !is_attr) return kContainedBy | kFollowing;
  return Precedes(there, here) ? kPreceding : kFollowing;
}

bool IsEqualNode(const Node& node, const Node* other) {
  if (!other) return false;
  // With equal numbers of children everywhere, the two walks keep in step.
  const Node* theirs = other;
  for (const Node& ours : InclusiveDescendants(node)) {
    if (!AreEqualAlone(ours, *theirs)) return false;
    theirs = NextInTree(*theirs, other);
  }
  return true;
}

}  // namespace dom
