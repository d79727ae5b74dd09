#include "renderer_proc/html/parser/tree_builder.h"

#include "proto/settings.pb.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/document_type.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/html/parser/simple_markup.h"
#include "renderer_proc/html/script_element.h"

namespace html {
namespace {

// Chromium: the parser nests no deeper than this. Further elements become siblings.
constexpr size_t kMaxDepth = 512;

bool HasEventHandler(const Token& token) {
  return std::ranges::any_of(token.attributes, [](const dom::Attribute& attribute) {
    return attribute.name.local_name.text().starts_with("on");
  });
}

}  // namespace

ScriptElement* TreeBuilder::Process(Token token) {
  dom::Node& parent = InsertionParent();
  switch (token.kind) {
    case Token::Kind::kStartTag:
      InsertElement(std::move(token));
      break;
    case Token::Kind::kEndTag: {
      dom::Element& element = *dom::AsElement(open_.back());
      open_.pop_back();
      element.DidFinishParsing();
      return element.Is("script"_atom) ? static_cast<ScriptElement*>(&element) : nullptr;
    }
    case Token::Kind::kText:
      InsertText(std::move(token));
      break;
    case Token::Kind::kComment:
      dom::Tree::Append(script::New<dom::Comment>(parent.document(), std::move(token.text)),
                        parent);
      break;
    case Token::Kind::kDoctype:
      dom::Tree::Append(script::New<dom::DocumentType>(parent.document(), token.text,
                                                       *token.FindAttribute("public"_atom),
                                                       *token.FindAttribute("system"_atom)),
                        parent);
      break;
  }
  return nullptr;
}

void TreeBuilder::ProcessAll(std::vector<Token> tokens) {
  int64_t nodes = 0;
  for (Token& token : tokens) {
    if (token.kind != Token::Kind::kEndTag) ++nodes;
    if (ScriptElement* script = Process(std::move(token))) script->set_already_started(true);
  }
  const dom::Window& window = current_node().window();
  window.clock().Spend(nodes * base::Duration(window.settings().cost().parse()));
}

dom::Node& TreeBuilder::InsertionParent() const {
  const dom::Element* element = dom::AsElement(open_.back());
  dom::Node* content = element ? element->TemplateContent() : nullptr;
  return content ? *content : *open_.back();
}

void TreeBuilder::InsertElement(Token token) {
  const bool is_body = open_[0]->is_document() && token.IsStartOf("body"_atom);
  if (is_body && body_) return ReopenBody(token);

  dom::Node* parent = is_body ? open_[1] : &InsertionParent();
  if (open_.size() > kMaxDepth && parent->parent()) parent = parent->parent();
  dom::Document& document = parent->document();
  dom::RealmState& state = document.window().state();
  dom::Element& element = document.CreateElementNs(token.name);
  element.DidStartParsing();
  // A custom element of the page is constructed while it has no attributes and no children.
  if (parent->IsInActiveDocument()) state.UpgradeTree(element);
  if (parent->IsInActiveDocument() && token.line > 0 && HasEventHandler(token)) {
    state.parser_location = {document.window().url(), static_cast<int>(token.line),
                             static_cast<int>(token.column)};
  }
  if (!token.attributes.empty()) element.AdoptAttributes(std::move(token.attributes));
  state.parser_location.reset();
  state.RunReactions();

  open_.push_back(&element);
  if (is_body) body_ = &element;
  // Script may have given the document another root, or a constructor moved the parent inside.
  if ((parent->is_document() && parent->FirstElementChild()) || element.Contains(parent)) return;
  dom::Tree::Append(element, *parent);
}

// document.write in the head began the body, and now more is put there.
void TreeBuilder::ReopenBody(const Token& token) {
  open_.push_back(body_);
  for (const auto& [name, value] : token.attributes) {
    if (!body_->HasAttribute(name.local_name)) body_->SetAttributeNs(name, value);
  }
}

void TreeBuilder::InsertText(Token token) {
  dom::Node& parent = InsertionParent();
  if (dom::Text* last = dom::AsText(parent.last_child())) return last->AppendData(token.text);
  if (dom::IsHtmlElement(&parent, "script"_atom) && parent.IsInActiveDocument() && token.line > 0) {
    static_cast<ScriptElement&>(parent).SetSourcePosition(token.line, token.column);
  }
  dom::Tree::Append(parent.document().CreateTextNode(std::move(token.text)), parent);
}

dom::DocumentFragment& ParseFragment(std::string_view markup, const dom::Element& context) {
  const dom::DocumentFragment* content = context.TemplateContent();
  dom::Document& document = content ? content->document() : context.document();
  dom::DocumentFragment& fragment = document.CreateFragment();
  const base::GuiLane lane("parse", "a fragment");
  std::optional<std::vector<Token>> tokens = TokenizeSimpleMarkup(markup, context.name());
  const Scripting scripting = document.is_active() ? Scripting::kEnabled : Scripting::kDisabled;
  script::New<TreeBuilder>(fragment).ProcessAll(
      tokens ? std::move(*tokens) : TokenizeFragment(markup, context.name(), scripting));
  document.window().state().QueueUpgrades(fragment);
  return fragment;
}

}  // namespace html
