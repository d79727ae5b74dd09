#include "renderer_proc/dom/shadow_root.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/slots.h"
#include "renderer_proc/dom/tree.h"
#include "script/bindings.h"

namespace dom {
namespace {

constexpr std::array<std::string_view, 2> kModes = {"open", "closed"};

bool CanBeHost(const Element& element) {
  constexpr std::string_view kNames =
      "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span";
  const std::string& name = element.local_name().text();
  return element.is_html() && (name.find('-') != std::string::npos ||
                               std::ranges::count(base::SplitOnWhitespace(kNames), name) > 0);
}

void DeclareAssignedSlot(script::Members& members) {
  members.Attribute("assignedSlot", [](Node& self) {
    Element* slot = AssignedSlot(self);
    return slot && !ContainingShadowRoot(*slot)->is_closed() ? slot : nullptr;
  });
}

}  // namespace

const script::Interface<ShadowRoot> ShadowRoot::kInterface(
    "ShadowRoot", &DocumentFragment::kInterface, [](script::Members& members) {
      members.Attribute("mode", [](ShadowRoot& self) { return kModes[self.is_closed() ? 1 : 0]; });
      members.Attribute("host", [](ShadowRoot& self) { return self.host(); });
      members.Attribute("delegatesFocus", &ShadowRoot::delegates_focus);
      web::DeclareEventHandlers(members, {"slotchange"});
    });

void ShadowRoot::Init::ReadFrom(const script::Dictionary& options) {
  std::string mode;
  std::string assignment = "named";
  options.Read("delegatesFocus", delegates_focus);
  if (!options.Read("mode", mode)) {
    throw script::TypeError(
        "Failed to read the 'mode' property from 'ShadowRootInit': Required member is undefined.");
  }
  is_closed = script::ParseEnum(mode, kModes, "ShadowRootMode") == 1;
  options.Read("slotAssignment", assignment);
  if (assignment != "named") {
    throw script::DomException("NotSupportedError", "browsersim assigns slots only by name.");
  }
}

ShadowRoot& ShadowRoot::AttachTo(Element& host, const Init& init) {
  if (!CanBeHost(host)) {
    throw script::DomException("NotSupportedError", "This element does not support attachShadow");
  }
  if (ShadowRootOf(host)) {
    throw script::DomException(
        "NotSupportedError",
        "Shadow root cannot be created on a host which already hosts a shadow tree.");
  }
  auto& root = script::New<ShadowRoot>(host, init);
  Tree::AttachShadowRoot(root);
  return root;
}

ShadowRoot::ShadowRoot(Element& host, const Init& init)
    : DocumentFragment(host.document(), &host), init_(init) {
  EnsureRareData().containing_shadow_root = this;
}

web::EventTarget* ShadowRoot::GetTheParent(const web::Event& event) {
  const bool began_inside = event.original_target()->containing_shadow_host() == host();
  return began_inside && !event.composed() ? nullptr : host();
}

Node& ShadowRoot::CloneInto(Document& /*document*/) const {
  throw script::DomException("NotSupportedError", "ShadowRoot nodes are not clonable.");
}

ShadowRoot* ShadowRootOf(const Node& node) {
  return node.rare_data() ? node.rare_data()->shadow_root : nullptr;
}

ShadowRoot* ContainingShadowRoot(const Node& node) {
  return node.rare_data() ? node.rare_data()->containing_shadow_root : nullptr;
}

Element* ParentOrHostElement(const Node& node) {
  const ShadowRoot* root = ContainingShadowRoot(node);
  return root && node.parent() == root ? root->host() : node.parent_element();
}

Node* NextShadowIncluding(const Node& node, const Node* root) {
  if (ShadowRoot* shadow = ShadowRootOf(node)) return shadow;
  if (node.first_child()) return node.first_child();
  for (const Node* each = &node; each && each != root;) {
    if (each->next_sibling()) return each->next_sibling();
    const ShadowRoot* shadow = each->parent() ? nullptr : ContainingShadowRoot(*each);
    if (shadow && shadow->host()->first_child()) return shadow->host()->first_child();
    each = shadow ? shadow->host() : each->parent();
  }
  return nullptr;
}

Element* GetElementByIdInTreeOf(const Node& node, Atom id) {
  const Node& root = node.Root();
  if (root.is_document()) return root.document().GetElementById(id);
  for (Element& element : InclusiveDescendantElements(root)) {
    if (!id.empty() && element.id() == id) return &element;
  }
  return nullptr;
}

void InstallShadowTrees() {
  script::Expose(ShadowRoot::kInterface);
  script::Extend(Text::kInterface, DeclareAssignedSlot);
  script::Extend(Element::kInterface, [](script::Members& members) {
    DeclareAssignedSlot(members);
    members.Method("attachShadow", ShadowRoot::AttachTo);
    members.Attribute("shadowRoot", [](Element& self) {
      ShadowRoot* root = ShadowRootOf(self);
      return root && !root->is_closed() ? root : nullptr;
    });
  });
}

}  // namespace dom
