#include "renderer_proc/dom/mutation_observer.h"

#include "absl/container/flat_hash_set.h"
#include "renderer_proc/dom/character_data.h"
#include "renderer_proc/dom/mutation_record.h"
#include "renderer_proc/dom/rare_data.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/window.h"
#include "script/bindings.h"

namespace dom {

// The observers that have something to hear, and the one microtask that tells them all.
class MutationDelivery : public script::Object {
 public:
  explicit MutationDelivery(web::GlobalScope& scope) : scope_(scope) {}
  static MutationDelivery& Current() { return Window::Current().Get<MutationDelivery>(); }

  uint64_t NextCreationOrder() { return ++created_; }

  void Add(MutationObserver& observer) {
    if (std::exchange(observer.is_pending_, true)) return;
    QueueMicrotaskIfFirst();
    pending_.push_back(&observer);
  }

  void AddSlot(Node& slot) {
    QueueMicrotaskIfFirst();
    if (signalled_.insert(&slot).second) slots_.emplace_back(slot);
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(pending_); }

 private:
  void QueueMicrotaskIfFirst() {
    if (!pending_.empty() || !slots_.empty()) return;
    scope_.loop().QueueMicrotask("MutationObserver", [this] { Notify(); });
  }

  // DOM's "notify mutation observers". Chromium: they hear in the order in which they were made.
  void Notify() {
    std::ranges::sort(pending_, {}, &MutationObserver::creation_order_);
    const std::vector<script::Root<MutationObserver>> observers(pending_.begin(), pending_.end());
    for (MutationObserver* observer : std::exchange(pending_, {})) observer->is_pending_ = false;
    const std::vector<script::Root<Node>> slots = std::exchange(slots_, {});
    signalled_.clear();
    for (MutationObserver* observer : observers) observer->Deliver();
    for (Node* slot : slots) slot->Fire("slotchange", {.bubbles = true});
  }

  web::GlobalScope& scope_;
  std::vector<MutationObserver*> pending_;
  std::vector<script::Root<Node>> slots_;
  absl::flat_hash_set<const Node*> signalled_;  // The same slots.
  uint64_t created_ = 0;
};

namespace {

constexpr unsigned Bit(MutationType type) { return static_cast<unsigned>(type); }

// Calls `visit` with each registration on `target`, and each on its ancestors that covers it.
template <typename Visit>
void ForEachRegistration(const Node& target, Visit visit) {
  for (const Node* node = &target; node; node = node->parent()) {
    if (!node->rare_data()) continue;
    for (const RegisteredObserver& registered : node->rare_data()->registered_observers) {
      if (node == &target || registered.options.subtree) visit(registered, *node);
    }
  }
}

bool PassesFilter(const MutationObserver::Options& options, const QualifiedName* attribute) {
  if (!attribute || !options.attribute_filter) return true;
  const std::vector<Atom>& names = *options.attribute_filter;
  return attribute->namespace_uri.empty() &&
         std::ranges::find(names, attribute->local_name) != names.end();
}

// Gives each interested observer one record, which `fill` completes.
void QueueRecords(MutationType type, Node& target, const QualifiedName* attribute,
                  const std::string* old_value, absl::FunctionRef<void(MutationRecord&)> fill) {
  struct Interest {
    MutationObserver* observer;
    bool wants_old_value;
  };
  absl::InlinedVector<Interest, 4> interests;
  ForEachRegistration(target, [&](const RegisteredObserver& registered, const Node&) {
    const MutationObserver::Options& options = registered.options;
    if (!(options.types & Bit(type)) || !PassesFilter(options, attribute)) return;
    auto* known = std::ranges::find(interests, registered.observer, &Interest::observer);
    if (known == interests.end()) known = &interests.emplace_back(Interest{registered.observer});
    known->wants_old_value |= (options.old_values & Bit(type)) != 0;
  });
  for (const auto& [observer, wants_old_value] : interests) {
    auto& record = script::New<MutationRecord>(type, target);
    if (wants_old_value && old_value) record.old_value = *old_value;
    fill(record);
    observer->Enqueue(record);
  }
}

script::Exception OnlyWhenPresent(const std::string& option, const std::string& type) {
  return script::TypeError("The options object may only set '" + option +
                           (option == "attributeFilter" ? "'" : "' to true") + " when '" + type +
                           "' is true or not present.");
}

void Declare(script::Members& members) {
  members.Constructor<MutationObserver, script::Function>();
  members.Method("observe", &MutationObserver::Observe);
  members.Method("disconnect", &MutationObserver::Disconnect);
  members.Method("takeRecords", &MutationObserver::TakeRecords);
}

}  // namespace

const script::Interface<MutationObserver> MutationObserver::kInterface("MutationObserver", nullptr,
                                                                       Declare);

void MutationObserver::Options::ReadFrom(const script::Dictionary& init) {
  std::vector<std::string> filter;
  bool attributes = false;
  bool attribute_old_value = false;
  bool text = false;
  bool text_old_value = false;
  bool child_list = false;
  const bool has_filter = init.Read("attributeFilter", filter);
  // Asking for a detail of a type implies that type, unless it is refused.
  attributes = init.Read("attributeOldValue", attribute_old_value) || has_filter;
  init.Read("attributes", attributes);
  const bool has_text = init.Read("characterData", text);
  if (init.Read("characterDataOldValue", text_old_value) && !has_text) text = true;
  init.Read("childList", child_list);
  init.Read("subtree", subtree);

  const auto bit_if = [](bool on, MutationType type) { return on ? Bit(type) : 0; };
  types = bit_if(child_list, MutationType::kChildList) |
          bit_if(attributes, MutationType::kAttributes) |
          bit_if(text, MutationType::kCharacterData);
  old_values = bit_if(attribute_old_value, MutationType::kAttributes) |
               bit_if(text_old_value, MutationType::kCharacterData);
  if (has_filter) attribute_filter.emplace(filter.begin(), filter.end());
}

MutationObserver::MutationObserver(const script::Value& callback)
    : callback_(callback), creation_order_(MutationDelivery::Current().NextCreationOrder()) {}

void MutationObserver::Observe(Node& target, const Options& options) {
  const unsigned unobserved = ~options.types;
  if (options.old_values & unobserved & Bit(MutationType::kAttributes)) {
    throw OnlyWhenPresent("attributeOldValue", "attributes");
  }
  if (options.attribute_filter && unobserved & Bit(MutationType::kAttributes)) {
    throw OnlyWhenPresent("attributeFilter", "attributes");
  }
  if (options.old_values & unobserved) {
    throw OnlyWhenPresent("characterDataOldValue", "characterData");
  }
  if (options.types == 0) {
    throw script::TypeError(
        "The options object must set at least one of 'attributes', 'characterData', or "
        "'childList' to true.");
  }

  target.window().state().observed_mutations |= options.types;
  std::vector<RegisteredObserver>& list = target.EnsureRareData().registered_observers;
  for (RegisteredObserver& registered : list) {
    if (registered.observer != this || registered.source) continue;
    registered.options = options;
    return ClearTransientObservers(&target);
  }
  list.push_back({this, options});
  AddWeak(observed_, target);
}

void MutationObserver::ObserveTransiently(Node& node, const Node& source, const Options& options) {
  std::vector<RegisteredObserver>& list = node.EnsureRareData().registered_observers;
  for (const RegisteredObserver& registered : list) {
    if (registered.observer == this && registered.source == &source) return;
  }
  list.push_back({this, options, &source});
  observed_transiently_.push_back(&node);
  MutationDelivery::Current().Add(*this);
}

void MutationObserver::ClearTransientObservers(const Node* source) {
  for (const Node* node : observed_transiently_) {
    std::erase_if(node->rare_data()->registered_observers, [&](const RegisteredObserver& each) {
      return each.observer == this && each.source && (!source || each.source == source);
    });
  }
  if (!source) observed_transiently_.clear();
}

void MutationObserver::Disconnect() {
  ClearTransientObservers();
  ForEachAlive(observed_, [&](const Node& node) {
    std::erase_if(node.rare_data()->registered_observers,
                  [&](const RegisteredObserver& each) { return each.observer == this; });
  });
  observed_.clear();
  records_.clear();
}

script::Value MutationObserver::TakeRecords() {
  const script::Value records = script::Value::From(records_);
  records_.clear();
  return records;
}

void MutationObserver::Enqueue(MutationRecord& record) {
  records_.push_back(&record);
  MutationDelivery::Current().Add(*this);
}

void MutationObserver::Deliver() {
  ClearTransientObservers();
  if (records_.empty()) return;
  Window::Current().InvokeCallback("MutationObserver", callback_, wrapper(), TakeRecords(), this);
}

void MutationObserver::Trace(script::Tracer& tracer) const {
  tracer.Visit(callback_, records_, observed_transiently_);
}

bool IsObserved(const Node& node, MutationType type) {
  if (!(node.window().state().observed_mutations & Bit(type))) return false;
  bool observed = false;
  ForEachRegistration(node, [&](const RegisteredObserver& registered, const Node&) {
    observed |= (registered.options.types & Bit(type)) != 0;
  });
  return observed;
}

void QueueTreeMutation(Node& parent, std::span<const script::Root<Node>> added,
                       std::span<const script::Root<Node>> removed, Node* previous, Node* next) {
  QueueRecords(MutationType::kChildList, parent, nullptr, nullptr, [&](MutationRecord& record) {
    record.added.nodes.assign(added.begin(), added.end());
    record.removed.nodes.assign(removed.begin(), removed.end());
    record.previous_sibling = previous;
    record.next_sibling = next;
  });
}

void QueueAttributeMutation(Element& element, const QualifiedName& name,
                            const std::string* old_value) {
  QueueRecords(MutationType::kAttributes, element, &name, old_value,
               [&](MutationRecord& record) { record.attribute = name; });
}

void QueueTextMutation(CharacterData& node) {
  if (!IsObserved(node, MutationType::kCharacterData)) return;
  QueueRecords(MutationType::kCharacterData, node, nullptr, &node.data(), [](MutationRecord&) {});
}

void SignalSlotChange(Node& slot) { MutationDelivery::Current().AddSlot(slot); }

void AddTransientObservers(Node& removed, const Node& old_parent) {
  ForEachRegistration(old_parent, [&](const RegisteredObserver& registered, const Node& node) {
    if (!registered.options.subtree) return;
    const Node& source = registered.source ? *registered.source : node;
    registered.observer->ObserveTransiently(removed, source, registered.options);
  });
}

}  // namespace dom
