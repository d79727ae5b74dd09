#include "renderer_proc/dom/character_data.h"

#include "base/strings.h"
#include "renderer_proc/dom/mixins.h"
#include "renderer_proc/dom/mutation_observer.h"
#include "renderer_proc/dom/range.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/tree.h"
#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/dom/utf16.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace dom {
namespace {

// The bytes of `count` code units from `offset`.
std::string_view Slice(std::string_view text, uint32_t offset, uint32_t count) {
  const size_t start = ToByteOffset(text, offset);
  if (start == text.size() && offset > CountCodeUnits(text)) {
    throw script::DomException(
        "IndexSizeError",
        base::StrCat("The offset ", offset, " is greater than the node's length (",
                     CountCodeUnits(text), ")."));
  }
  return text.substr(start, ToByteOffset(text, uint64_t{offset} + count) - start);
}

constexpr uint32_t kToTheEnd = UINT32_MAX;

void DeclareCharacterData(script::Members& members) {
  members.Attribute("data", &CharacterData::data, [](CharacterData& self, NullAsEmpty data) {
    self.SetData(std::move(data.text));
  });
  members.Attribute("length", &CharacterData::Length);
  members.Method("substringData", &CharacterData::SubstringData);
  members.Method("appendData", &CharacterData::AppendData);
  members.Method("replaceData", &CharacterData::ReplaceData);
  members.Method("insertData", [](CharacterData& self, uint32_t offset, std::string_view data) {
    self.ReplaceData(offset, 0, data);
  });
  members.Method("deleteData", [](CharacterData& self, uint32_t offset, uint32_t count) {
    self.ReplaceData(offset, count, "");
  });
  DeclareElementSiblings(members);
  DeclareChildNode(members);
}

std::string WholeText(const Text& text) {
  const Text* each = &text;
  while (const Text* previous = AsText(each->previous_sibling())) each = previous;
  std::string whole;
  for (; each; each = AsText(each->next_sibling())) whole += each->data();
  return whole;
}

template <typename T>
T& Construct(std::optional<std::string> data) {
  return script::New<T>(Window::Current().document(), std::move(data).value_or(""));
}

}  // namespace

const script::Interface<CharacterData> CharacterData::kInterface("CharacterData", &Node::kInterface,
                                                                 DeclareCharacterData);
const script::Interface<Text> Text::kInterface("Text", &CharacterData::kInterface,
                                               [](script::Members& members) {
                                                 members.Constructor(Construct<Text>);
                                                 members.Method("splitText", &Text::Split);
                                                 members.Attribute("wholeText", WholeText);
                                               });
const script::Interface<Text> kCdataSectionInterface("CDATASection", &Text::kInterface);
const script::Interface<Comment> Comment::kInterface("Comment", &CharacterData::kInterface,
                                                     [](script::Members& members) {
                                                       members.Constructor(Construct<Comment>);
                                                     });
const script::Interface<ProcessingInstruction> ProcessingInstruction::kInterface(
    "ProcessingInstruction", &CharacterData::kInterface, [](script::Members& members) {
      members.Attribute("target", &ProcessingInstruction::NodeName);
    });

CharacterData::CharacterData(NodeType type, Document& document, std::string data)
    : Node(type, &document), data_(std::move(data)) {}

uint32_t CharacterData::Length() const { return CountCodeUnits(data_); }

std::string CharacterData::SubstringData(uint32_t offset, uint32_t count) const {
  return std::string(Slice(data_, offset, count));
}

void CharacterData::SetData(std::string data) {
  if (!window().state().ranges.empty()) return ReplaceData(0, kToTheEnd, data);
  QueueTextMutation(*this);
  data_ = std::move(data);
  DidChangeData();
}

void CharacterData::AppendData(std::string_view data) {
  QueueTextMutation(*this);
  data_ += data;
  DidChangeData();
}

void CharacterData::ReplaceData(uint32_t offset, uint32_t count, std::string_view data) {
  const std::string_view old = Slice(data_, offset, count);
  QueueTextMutation(*this);
  ForEachAlive(window().state().ranges, [&](Range& range) {
    range.DidReplaceData(*this, offset, CountCodeUnits(old), CountCodeUnits(data));
  });
  data_.replace(old.data() - data_.data(), old.size(), data);
  DidChangeData();
}

void CharacterData::Truncate(uint32_t length) {
  QueueTextMutation(*this);
  data_.resize(ToByteOffset(data_, length));
  DidChangeData();
}

void CharacterData::DidChangeData() {
  if (is_connected()) {
    for (TreeObserver* observer : document().observers()) observer->DidChangeText(*this);
  }
  if (parent()) Tree::DidChangeChildText(*parent());
}

Text& Text::Split(uint32_t offset) {
  if (offset > Length()) {
    throw script::DomException(
        "IndexSizeError",
        base::StrCat("The offset ", offset, " is larger than the Text node's length."));
  }
  Text& rest = document().CreateTextNode(SubstringData(offset, kToTheEnd));
  if (!parent()) {
    ReplaceData(offset, kToTheEnd, "");
    return rest;
  }
  // Chromium: the text is cut before the rest is inserted, so observers hear it in that order.
  Truncate(offset);
  if (!parent()) return rest;
  Tree::Insert(rest, *parent(), next_sibling());
  ForEachAlive(window().state().ranges, [&](Range& range) { range.DidSplit(*this, offset, rest); });
  return rest;
}

std::string Text::NodeName() const {
  return type() == NodeType::kText ? "#text" : "#cdata-section";
}

Node& Text::CloneInto(Document& document) const {
  const auto& interface = type() == NodeType::kText ? kInterface : kCdataSectionInterface;
  return script::NewAs<Text>(interface, document, data(), type());
}

Node& Comment::CloneInto(Document& document) const {
  return script::New<Comment>(document, data());
}

Node& ProcessingInstruction::CloneInto(Document& document) const {
  return script::New<ProcessingInstruction>(document, target_, data());
}

}  // namespace dom
