#pragma once

#include <string>
#include <string_view>

#include "renderer_proc/dom/node.h"

namespace dom {

// Simplified: data is UTF-8, so a lone surrogate becomes U+FFFD. Offsets and lengths are in UTF-16
// code units, as script counts them.
class CharacterData : public Node {
 public:
  static const script::Interface<CharacterData> kInterface;

  const std::string& data() const { return data_; }
  void SetData(std::string data);
  uint32_t Length() const;

  // These throw an IndexSizeError for an offset past the end.
  std::string SubstringData(uint32_t offset, uint32_t count) const;
  void ReplaceData(uint32_t offset, uint32_t count, std::string_view data);
  void AppendData(std::string_view data);

 protected:
  CharacterData(NodeType type, Document& document, std::string data);
  // Leaves ranges as they are.
  void Truncate(uint32_t length);

 private:
  void DidChangeData();
  std::string data_;
};

class Text : public CharacterData {
 public:
  static const script::Interface<Text> kInterface;
  Text(Document& document, std::string data, NodeType type = NodeType::kText)
      : CharacterData(type, document, std::move(data)) {}

  Text& Split(uint32_t offset);
  std::string NodeName() const override;
  Node& CloneInto(Document& document) const override;
};
extern const script::Interface<Text> kCdataSectionInterface;

class Comment : public CharacterData {
 public:
  static const script::Interface<Comment> kInterface;
  Comment(Document& document, std::string data)
      : CharacterData(NodeType::kComment, document, std::move(data)) {}

  std::string NodeName() const override { return "#comment"; }
  Node& CloneInto(Document& document) const override;
};

class ProcessingInstruction : public CharacterData {
 public:
  static const script::Interface<ProcessingInstruction> kInterface;
  ProcessingInstruction(Document& document, std::string target, std::string data)
      : CharacterData(NodeType::kProcessingInstruction, document, std::move(data)),
        target_(std::move(target)) {}

  std::string NodeName() const override { return target_; }
  Node& CloneInto(Document& document) const override;

 private:
  std::string target_;
};

// Null when it is null or another kind of node.
inline Text* AsText(const Node* node) {
  return node && node->is_text() ? static_cast<Text*>(const_cast<Node*>(node)) : nullptr;
}
inline CharacterData* AsCharacterData(const Node* node) {
  const bool is = node && node->type() >= NodeType::kText && node->type() <= NodeType::kComment;
  return is ? static_cast<CharacterData*>(const_cast<Node*>(node)) : nullptr;
}

}  // namespace dom
