#pragma once

#include <string>

#include "renderer_proc/dom/node.h"

namespace dom {

class DocumentType : public Node {
 public:
  static const script::Interface<DocumentType> kInterface;
  DocumentType(Document& document, std::string name, std::string public_id, std::string system_id)
      : Node(NodeType::kDocumentType, &document),
        name_(std::move(name)),
        public_id_(std::move(public_id)),
        system_id_(std::move(system_id)) {}

  const std::string& public_id() const { return public_id_; }
  const std::string& system_id() const { return system_id_; }
  std::string NodeName() const override { return name_; }
  Node& CloneInto(Document& document) const override {
    return script::New<DocumentType>(document, name_, public_id_, system_id_);
  }

 private:
  std::string name_;
  std::string public_id_;
  std::string system_id_;
};

}  // namespace dom
