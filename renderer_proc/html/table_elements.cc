#include "renderer_proc/html/table_elements.h"

#include "base/strings.h"
#include "renderer_proc/dom/collections.h"
#include "renderer_proc/dom/traversal.h"
#include "renderer_proc/html/element_table.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::Element;
using dom::HtmlCollection;
using dom::HtmlElement;
using dom::Node;

bool IsSection(const Node* node) {
  const Element* element = dom::AsElement(node);
  return element &&
         (element->Is("tbody"_atom) || element->Is("thead"_atom) || element->Is("tfoot"_atom));
}

HtmlCollection& ChildrenNamed(Node& parent, dom::Atom name, dom::Atom other = {}) {
  const auto filter = [&parent, name, other](const Element& each) {
    return each.parent() == &parent && (each.Is(name) || each.Is(other));
  };
  return HtmlCollection::Of(parent, "children " + name.text(), filter, dom::Depends::kOnNames);
}

// Simplified: in tree order, even where <tfoot> is written before <tbody>.
HtmlCollection& RowsOf(Node& owner) {
  const auto filter = [&owner](const Element& each) {
    const Node* parent = each.parent();
    return each.Is("tr"_atom) &&
           (parent == &owner || (IsSection(parent) && parent->parent() == &owner));
  };
  return HtmlCollection::Of(owner, "rows", filter, dom::Depends::kOnNames);
}

HtmlCollection& CellsOf(Node& row) { return ChildrenNamed(row, "td"_atom, "th"_atom); }

int IndexIn(HtmlCollection& list, const Element& element) {
  for (int i = 0; const Element* each = list.Item(i); ++i) {
    if (each == &element) return i;
  }
  return -1;
}

script::Exception BadIndex(int index) {
  return script::DomException("IndexSizeError",
                              base::StrCat("The index provided (", index, ") is out of range."));
}

// The item that a new one goes before, or null to go last.
Element* PlaceAt(HtmlCollection& list, int index) {
  if (index == -1) return nullptr;
  if (index < 0 || (index > 0 && !list.Item(index - 1))) throw BadIndex(index);
  return list.Item(index);
}

void DeleteAt(HtmlCollection& list, int index) {
  Element* item = list.Item(index == -1 ? list.Length() - 1 : static_cast<size_t>(index));
  if (!item && index != -1) throw BadIndex(index);
  if (item) item->Remove();
}

Node& Insert(Node& parent, dom::Atom name, Node* before) {
  return parent.InsertBefore(parent.document().CreateElement(name), before);
}

Element* LastBody(const Node& table) {
  Element* each = table.LastElementChild();
  while (each && !each->Is("tbody"_atom)) each = each->PreviousElementSibling();
  return each;
}

// Where a row goes that is to be a table's last. Searching from the end keeps a loop of these
// linear.
Node& ParentOfLastRow(HtmlElement& table) {
  for (Element* each = table.LastElementChild(); each; each = each->PreviousElementSibling()) {
    if (each->Is("tr"_atom)) return table;
    if (IsSection(each) && dom::FirstHtmlChild(each, "tr"_atom)) return *each;
  }
  Element* body = LastBody(table);
  return body ? *body : Insert(table, "tbody"_atom, nullptr);
}

void DeclareRows(script::Members& members) {
  members.Attribute("rows", RowsOf);
  members.Method("insertRow", [](HtmlElement& self, std::optional<int> index) {
    Element* before = PlaceAt(RowsOf(self), index.value_or(-1));
    Node& parent = before ? *before->parent() : IsSection(&self) ? self : ParentOfLastRow(self);
    return &Insert(parent, "tr"_atom, before);
  });
  members.Method("deleteRow", [](HtmlElement& self, int index) { DeleteAt(RowsOf(self), index); });
}

// `tHead`, `createTHead` and `deleteTHead`, and the same for a foot and a caption.
void DeclarePart(script::Members& members, const char* property, const std::string& title) {
  const dom::Atom name(base::ToLower(property));
  members.Attribute(property,
                    [name](HtmlElement& self) { return dom::FirstHtmlChild(&self, name); });
  members.Method("create" + title, [name](HtmlElement& self) -> Node* {
    if (Element* existing = dom::FirstHtmlChild(&self, name)) return existing;
    Element* before = name == "tfoot"_atom ? nullptr : self.FirstElementChild();
    while (before && name == "thead"_atom &&
           (before->Is("caption"_atom) || before->Is("colgroup"_atom))) {
      before = before->NextElementSibling();
    }
    return &Insert(self, name, before);
  });
  members.Method("delete" + title, [name](HtmlElement& self) {
    if (Element* part = dom::FirstHtmlChild(&self, name)) part->Remove();
  });
}

void DeclareTable(script::Members& members) {
  Reflect(members, "align border frame rules summary width bgColor cellPadding cellSpacing");
  DeclareRows(members);
  DeclarePart(members, "caption", "Caption");
  DeclarePart(members, "tHead", "THead");
  DeclarePart(members, "tFoot", "TFoot");
  members.Attribute("tBodies",
                    [](HtmlElement& self) { return &ChildrenNamed(self, "tbody"_atom); });
  members.Method("createTBody", [](HtmlElement& self) {
    const Element* last = LastBody(self);
    return &Insert(self, "tbody"_atom, last ? last->next_sibling() : nullptr);
  });
}

void DeclareRow(script::Members& members) {
  Reflect(members, "align vAlign bgColor");
  members.Attribute("cells", CellsOf);
  members.Attribute("rowIndex", [](HtmlElement& self) {
    Element* table = dom::ClosestHtmlElement(&self, "table"_atom);
    return table ? IndexIn(RowsOf(*table), self) : -1;
  });
  members.Attribute("sectionRowIndex", [](HtmlElement& self) {
    return self.parent_element() ? IndexIn(RowsOf(*self.parent()), self) : -1;
  });
  members.Method("insertCell", [](HtmlElement& self, std::optional<int> index) {
    return &Insert(self, "td"_atom, PlaceAt(CellsOf(self), index.value_or(-1)));
  });
  members.Method("deleteCell",
                 [](HtmlElement& self, int index) { DeleteAt(CellsOf(self), index); });
}

void DeclareCell(script::Members& members) {
  Reflect(
      members,
      "colSpan:unsigned(1) rowSpan:unsigned(1) headers abbr scope:enum(row|col|rowgroup|colgroup) "
      "align vAlign width height bgColor noWrap:bool");
  members.Attribute("cellIndex", [](HtmlElement& self) {
    return dom::IsHtmlElement(self.parent(), "tr"_atom) ? IndexIn(CellsOf(*self.parent()), self)
                                                        : -1;
  });
}

using Face = script::Interface<HtmlElement>;
constexpr Face kTable("HTMLTableElement", &HtmlElement::kInterface, DeclareTable);
constexpr Face kSection("HTMLTableSectionElement", &HtmlElement::kInterface, DeclareRows);
constexpr Face kRow("HTMLTableRowElement", &HtmlElement::kInterface, DeclareRow);
constexpr Face kCell("HTMLTableCellElement", &HtmlElement::kInterface, DeclareCell);

}  // namespace

void InstallTableElements(dom::Window& window) {
  InstallPlainElement(window, kTable, "table");
  InstallPlainElement(window, kSection, "thead tbody tfoot");
  InstallPlainElement(window, kRow, "tr");
  InstallPlainElement(window, kCell, "td th");
}

}  // namespace html
