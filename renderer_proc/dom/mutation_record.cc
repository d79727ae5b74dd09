#include "renderer_proc/dom/mutation_record.h"

#include "renderer_proc/dom/collections.h"
#include "script/bindings.h"

namespace dom {
namespace {

const char* TypeOf(const MutationRecord& record) {
  if (record.type == MutationType::kChildList) return "childList";
  return record.type == MutationType::kAttributes ? "attributes" : "characterData";
}

void Declare(script::Members& members) {
  using Self = MutationRecord;
  members.Attribute("type", TypeOf);
  members.Field("target", &Self::target);
  members.Attribute("addedNodes", [](Self& self) { return &self.added.AsList(); });
  members.Attribute("removedNodes", [](Self& self) { return &self.removed.AsList(); });
  members.Field("previousSibling", &Self::previous_sibling);
  members.Field("nextSibling", &Self::next_sibling);
  members.Attribute("attributeName", [](Self& self) { return OrNull(self.attribute.local_name); });
  members.Attribute("attributeNamespace",
                    [](Self& self) { return OrNull(self.attribute.namespace_uri); });
  members.Field("oldValue", &Self::old_value);
}

}  // namespace

const script::Interface<MutationRecord> MutationRecord::kInterface("MutationRecord", nullptr,
                                                                   Declare);

NodeList& MutationRecord::Nodes::AsList() {
  if (!list) list = &NodeList::Static(nodes);
  return *list;
}

void MutationRecord::Nodes::Trace(script::Tracer& tracer) const { tracer.Visit(nodes, list); }

}  // namespace dom
