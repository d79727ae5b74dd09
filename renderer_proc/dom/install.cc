#include "renderer_proc/dom/install.h"

#include "renderer_proc/dom/attr.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/implementation.h"
#include "renderer_proc/dom/mutation_record.h"
#include "renderer_proc/dom/node_iterator.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/shadow_root.h"
#include "renderer_proc/dom/token_list.h"
#include "renderer_proc/dom/tree_walker.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace dom {

void Install(Window& /*window*/) {
  script::Expose(Window::kInterface, Node::kInterface, Element::kInterface, HtmlElement::kInterface,
                 SvgElement::kInterface, Attr::kInterface, CharacterData::kInterface,
                 Text::kInterface, kCdataSectionInterface, Comment::kInterface,
                 ProcessingInstruction::kInterface, Document::kInterface, kHtmlDocumentInterface,
                 kXmlDocumentInterface, DocumentFragment::kInterface, DocumentType::kInterface);
  script::Expose(NodeList::kInterface, HtmlCollection::kInterface, NamedNodeMap::kInterface,
                 TokenList::kInterface, DomImplementation::kInterface);
  script::Expose(MutationObserver::kInterface, MutationRecord::kInterface, NodeFilter::kInterface,
                 NodeIterator::kInterface, TreeWalker::kInterface, Range::kInterface);
  InstallShadowTrees();
  script::ExposeInterface(MutationObserver::kInterface, "WebKitMutationObserver");
}

}  // namespace dom
