// The only file that sees Expat, which reads no external entities and limits the growth of others.
#include "renderer_proc/html/parser/xml_parser.h"

#include <expat.h>

#include "base/strings.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/html/script_element.h"

namespace html {
namespace {

// Expat gives a name as its namespace, local name and prefix, parted by this.
constexpr char kSeparator = '\x1F';

const char* OrEmpty(const char* text) { return text ? text : ""; }

dom::QualifiedName ToName(std::string_view joined) {
  const std::vector<std::string_view> parts = base::Split(joined, kSeparator);
  if (parts.size() == 1) return {dom::Atom(joined)};
  return {dom::Atom(parts[1]), dom::Atom(parts[0]),
          parts.size() > 2 ? dom::Atom(parts[2]) : dom::Atom()};
}

class XmlBuilder {
 public:
  explicit XmlBuilder(dom::Document& document) : document_(document), parent_(&document) {}

  void DeclareNamespace(const char* prefix, const char* uri) {
    const dom::QualifiedName name{prefix ? dom::Atom(prefix) : "xmlns"_atom, dom::XmlnsNamespace(),
                                  prefix ? "xmlns"_atom : dom::Atom()};
    attributes_.push_back({name, OrEmpty(uri)});
  }

  void StartElement(const char* name, const char** attributes) {
    for (; *attributes; attributes += 2)
      attributes_.push_back({ToName(attributes[0]), attributes[1]});
    dom::Element& element = document_.CreateElementNs(ToName(name));
    if (auto* script = script::Cast<ScriptElement>(&element)) script->set_already_started(true);
    element.AdoptAttributes(std::exchange(attributes_, {}));
    Append(element);
    parent_ = &element;
  }
  void EndElement(const char* /*name*/) { parent_ = parent_->parent(); }

  void AddText(const char* data, int size) {
    const std::string_view text(data, size);
    dom::Text* last = dom::AsText(parent_->last_child());
    if (last && (is_in_cdata_ || last->type() == dom::NodeType::kText))
      return last->AppendData(text);
    Append(document_.CreateTextNode(std::string(text)));
  }
  void StartCdata() {
    is_in_cdata_ = true;
    Append(script::NewAs<dom::Text>(dom::kCdataSectionInterface, document_, "",
                                    dom::NodeType::kCdataSection));
  }
  void EndCdata() { is_in_cdata_ = false; }

  void AddComment(const char* data) { Append(script::New<dom::Comment>(document_, data)); }
  void AddInstruction(const char* target, const char* data) {
    Append(script::New<dom::ProcessingInstruction>(document_, target, data));
  }
  void AddDoctype(const char* name, const char* system_id, const char* public_id,
                  int /*has_subset*/) {
    Append(script::New<dom::DocumentType>(document_, name, OrEmpty(public_id), OrEmpty(system_id)));
  }

 private:
  void Append(dom::Node& node) { dom::Tree::Append(node, *parent_); }

  dom::Document& document_;
  dom::Node* parent_;
  std::vector<dom::Attribute> attributes_;
  bool is_in_cdata_ = false;
};

template <auto kMethod, typename... Args>
void Call(void* builder, Args... args) {
  (static_cast<XmlBuilder*>(builder)->*kMethod)(args...);
}

}  // namespace

void ParseXml(std::string_view source, dom::Document& document) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> owner(
      XML_ParserCreateNS("UTF-8", kSeparator), XML_ParserFree);
  XML_Parser parser = owner.get();
  XmlBuilder builder(document);
  XML_SetUserData(parser, &builder);
  XML_SetReturnNSTriplet(parser, XML_TRUE);
  XML_SetStartNamespaceDeclHandler(parser, Call<&XmlBuilder::DeclareNamespace>);
  XML_SetElementHandler(parser, Call<&XmlBuilder::StartElement>, Call<&XmlBuilder::EndElement>);
  XML_SetCharacterDataHandler(parser, Call<&XmlBuilder::AddText>);
  XML_SetCdataSectionHandler(parser, Call<&XmlBuilder::StartCdata>, Call<&XmlBuilder::EndCdata>);
  XML_SetCommentHandler(parser, Call<&XmlBuilder::AddComment>);
  XML_SetProcessingInstructionHandler(parser, Call<&XmlBuilder::AddInstruction>);
  XML_SetStartDoctypeDeclHandler(parser, Call<&XmlBuilder::AddDoctype>);
  if (XML_Parse(parser, source.data(), static_cast<int>(source.size()), XML_TRUE) == XML_STATUS_OK)
    return;

  dom::Element& error = document.CreateElement("parsererror"_atom);
  error.ReplaceChildrenWithText(base::StrCat("error on line ", XML_GetCurrentLineNumber(parser),
                                             " at column ", XML_GetCurrentColumnNumber(parser) + 1,
                                             ": ", XML_ErrorString(XML_GetErrorCode(parser))));
  dom::Tree::ReplaceAll(&error, document);
}

}  // namespace html
