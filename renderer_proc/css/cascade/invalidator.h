#pragma once

#include <functional>
#include <string>

#include "renderer_proc/css/cascade/reach.h"
#include "renderer_proc/dom/tree_observer.h"

namespace css {

// Turns changes to the document into dirty marks, on as few elements as the selectors allow.
class Invalidator : public dom::TreeObserver {
 public:
  class Client {
   public:
    virtual ~Client() = default;
    // There is a mark somewhere.
    virtual void DidMarkDirty() = 0;
    virtual void DidRemoveAnimated(dom::Element& element) = 0;
    virtual void DidChangeMediaAttribute(dom::Element& element) = 0;
  };

  explicit Invalidator(Client& client) : client_(client) {}

  // Null while every element is due to be restyled anyway.
  void set_reaches(const ReachTable* reaches) { reaches_ = reaches; }

  // The element itself needs its style computed again.
  void MarkDirty(dom::Element& element);
  // Script has given one of these a plain value in the element's `style`: see IsIndependent.
  void DidSetIndependentProperty(dom::Element& element);

  void DidInsert(dom::Node& node) override;
  void WillRemove(dom::Node& node) override;
  void DidRemove(dom::Node& node, dom::Node& old_parent, dom::Node* old_previous_sibling,
                 dom::Node* old_next_sibling) override;
  void WillLeaveFlatTree(dom::Node& node) override;
  void DidEnterFlatTree(dom::Node& node) override;
  void DidChangeAttribute(dom::Element& element, dom::Atom name,
                          const std::string* old_value) override;
  void DidChangeText(dom::CharacterData& node) override;
  void DidChangeState(dom::Element& element, dom::State state) override;

 private:
  void Queue(dom::Element& element);
  void MarkBelow(dom::Element& element, const Targets& targets);
  void MarkSibling(dom::Element& sibling, const Targets& beside);
  void MarkFollowing(dom::Element* first, int count, const Targets& beside);
  void MarkDocument(const dom::Node& any);
  void DidChangeKey(dom::Element& element, Key key);
  void DidChangeClasses(dom::Element& element, std::string_view old_value);
  void DidChangeChildren(dom::Element& parent);
  void DidChangeChildElements(dom::Element& parent, dom::Node* previous, dom::Node* next);
  void MarkAnchorsAbove(dom::Element& element);
  void DidChangeTopOfShadowTree(const dom::Node& parent);
  void ForgetStyles(dom::Node& root);

  Client& client_;
  const ReachTable* reaches_ = nullptr;
};

}  // namespace css
