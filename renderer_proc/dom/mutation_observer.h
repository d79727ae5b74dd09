#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer_proc/dom/element.h"

namespace dom {

class CharacterData;
class MutationRecord;

enum class MutationType : unsigned { kChildList = 1, kAttributes = 2, kCharacterData = 4 };

class MutationObserver : public script::Object {
 public:
  static const script::Interface<MutationObserver> kInterface;

  struct Options {
    // Bits of MutationType: those that are observed, and those that want the old value.
    unsigned types = 0;
    unsigned old_values = 0;
    bool subtree = false;
    std::optional<std::vector<Atom>> attribute_filter;

    void ReadFrom(const script::Dictionary& init);
  };

  explicit MutationObserver(const script::Value& callback);

  void Observe(Node& target, const Options& options);
  void Disconnect();
  script::Value TakeRecords();

  void Enqueue(MutationRecord& record);
  // Goes on watching a node that was taken out of an observed subtree, until the next delivery.
  void ObserveTransiently(Node& node, const Node& source, const Options& options);

  void Trace(script::Tracer& tracer) const override;

 private:
  friend class MutationDelivery;
  void Deliver();
  // Those that came from `source`, or all.
  void ClearTransientObservers(const Node* source = nullptr);

  script::Traced callback_;
  std::vector<MutationRecord*> records_;
  std::vector<script::Weak<Node>> observed_;
  std::vector<Node*> observed_transiently_;
  uint64_t creation_order_;
  bool is_pending_ = false;
};

// One entry of a node's "registered observer list".
struct RegisteredObserver {
  MutationObserver* observer;
  MutationObserver::Options options;
  // For a transient one, the node that script asked to observe.
  const Node* source = nullptr;

  void Trace(script::Tracer& tracer) const { tracer.Visit(observer, source); }
};

// Whether any observer may want such a change of this node.
bool IsObserved(const Node& node, MutationType type);

// DOM's "queue a mutation record", for each type.
void QueueTreeMutation(Node& parent, std::span<const script::Root<Node>> added,
                       std::span<const script::Root<Node>> removed, Node* previous, Node* next);
void QueueAttributeMutation(Element& element, const QualifiedName& name,
                            const std::string* old_value);
// Before the data changes.
void QueueTextMutation(CharacterData& node);

void AddTransientObservers(Node& removed, const Node& old_parent);

// `slotchange` is fired in the observers' microtask, after them.
void SignalSlotChange(Node& slot);

}  // namespace dom
