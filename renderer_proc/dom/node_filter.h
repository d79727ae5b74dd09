#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "renderer_proc/dom/node.h"

namespace dom {

// As the constants of Node and NodeFilter spell them, from type 1 on.
constexpr std::array<std::string_view, 12> kNodeTypeNames = {"ELEMENT",
                                                             "ATTRIBUTE",
                                                             "TEXT",
                                                             "CDATA_SECTION",
                                                             "ENTITY_REFERENCE",
                                                             "ENTITY",
                                                             "PROCESSING_INSTRUCTION",
                                                             "COMMENT",
                                                             "DOCUMENT",
                                                             "DOCUMENT_TYPE",
                                                             "DOCUMENT_FRAGMENT",
                                                             "NOTATION"};

// Which nodes a TreeWalker or a NodeIterator stops at.
class NodeFilter {
 public:
  // It holds only the constants.
  static const script::Interface<script::Object> kInterface;
  enum Verdict : uint16_t { kAccept = 1, kReject, kSkip };

  NodeFilter(std::optional<uint32_t> what_to_show, const std::optional<script::Value>& callback);

  // May run script.
  Verdict Judge(Node& node);

  uint32_t what_to_show() const { return what_to_show_; }
  const script::Traced& callback() const { return callback_; }
  void Trace(script::Tracer& tracer) const { tracer.Visit(callback_); }

 private:
  uint32_t what_to_show_;
  script::Traced callback_;
  bool is_active_ = false;
};

// What a TreeWalker and a NodeIterator have in common.
class Traverser : public script::Object {
 public:
  Traverser(Node& root, std::optional<uint32_t> what_to_show,
            const std::optional<script::Value>& callback)
      : root_(root), filter_(what_to_show, callback) {}

  Node& root() const { return root_; }
  NodeFilter& filter() { return filter_; }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(root_, filter_); }

 protected:
  template <typename Self>
  static void DeclareShared(auto& members) {
    members.Attribute("root", [](Self& self) { return &self.root(); });
    members.Attribute("whatToShow", [](Self& self) { return self.filter().what_to_show(); });
    members.Attribute("filter", [](Self& self) { return self.filter().callback().get(); });
  }

 private:
  Node& root_;
  NodeFilter filter_;
};

}  // namespace dom
