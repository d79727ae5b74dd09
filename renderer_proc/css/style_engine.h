#pragma once

#include <memory>
#include <vector>

#include "renderer_proc/css/animator.h"
#include "renderer_proc/css/cascade/invalidator.h"
#include "renderer_proc/css/cascade/resolver.h"
#include "renderer_proc/css/styles.h"
#include "script/object.h"

namespace web {
class GlobalScope;
}

namespace css {

class CSSStyleSheet;

// The style of a page's document: its sheets, what is dirty, and the update that mends that.
class StyleEngine : public script::Object, private Invalidator::Client {
 public:
  // The one of the node's window.
  static StyleEngine& Of(const dom::Node& node);
  explicit StyleEngine(web::GlobalScope& scope);

  dom::Document& document() const { return document_; }
  Hooks& hooks() { return hooks_; }
  void set_animator(Animator& animator) { animator_ = &animator; }

  const Viewport& viewport() const { return viewport_; }
  void SetViewport(const Viewport& viewport);

  // In the tree order of their owners.
  const std::vector<CSSStyleSheet*>& sheets() const { return sheets_; }
  // The same for the tree that `node` is in, which may be a shadow tree.
  std::span<CSSStyleSheet* const> SheetsOfTree(const dom::Node& node) const;
  void AddSheet(CSSStyleSheet& sheet);
  void RemoveSheet(CSSStyleSheet& sheet);
  // Any rule of any sheet. Simplified: every element is then restyled.
  void DidChangeRules();

  // `is_independent` says that all that changed is the value of an independent property.
  void DidChangeInlineStyle(dom::Element& element, bool is_independent = false);
  // For an element whose animations have changed or moved on.
  void DidChangeAnimations(dom::Element& element);

  bool needs_update() const { return needs_update_; }
  // Returns how many elements it restyled.
  size_t Update(std::string_view forced_by);

  // These two are good from the start of an update until the rules next change.
  const RuleIndex& index() const { return *index_; }
  Resolver& resolver() { return *resolver_; }
  // Goes up with each such change.
  uint64_t rules_version() const { return rules_version_; }

  void Trace(script::Tracer& tracer) const override;

 private:
  void DidMarkDirty() override;
  void DidRemoveAnimated(dom::Element& element) override;
  void DidChangeMediaAttribute(dom::Element& element) override;
  void IndexRules();

  dom::Document& document_;
  Hooks hooks_;
  Animator* animator_ = nullptr;
  Viewport viewport_;
  std::vector<CSSStyleSheet*> sheets_;
  // By shadow root.
  absl::flat_hash_map<const dom::Node*, std::vector<CSSStyleSheet*>> shadow_sheets_;
  // Null when the rules have changed.
  std::unique_ptr<RuleIndex> index_;
  std::unique_ptr<Resolver> resolver_;
  Invalidator invalidator_{*this};
  uint64_t rules_version_ = 0;
  bool needs_update_ = true;
  bool is_about_to_update_ = false;
};

}  // namespace css
