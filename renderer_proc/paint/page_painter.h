#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "renderer_proc/dom/tree_observer.h"
#include "renderer_proc/web/core/global_scope.h"

namespace image {
class Image;
}

namespace paint {

struct LayerTree;

// The paint stage of a page. One for each realm.
class PagePainter : public script::Object, private dom::TreeObserver {
 public:
  struct Result {
    // Null if the page looks as it did.
    std::shared_ptr<const LayerTree> tree;
    // Whether it has text or a picture.
    bool is_contentful = false;
    // The largest block of text or image in the viewport, if there is one.
    dom::Element* largest = nullptr;
    int64_t largest_area = 0;
  };

  explicit PagePainter(web::GlobalScope& scope);

  // Paints what is in and near the viewport, in a GUI lane. Layout must be up to date.
  Result Paint();

  // For a change that layout does not know of.
  void Invalidate();
  void set_did_invalidate(std::function<void()> hook) { did_invalidate_ = std::move(hook); }

  // Makes the next Paint return a tree even if it is the same as the last.
  void ForgetLastTree();

 private:
  void DidInsert(dom::Node& node) override { InvalidateIfSvg(node.parent()); }
  void WillRemove(dom::Node& node) override { InvalidateIfSvg(node.parent()); }
  void DidChangeText(dom::CharacterData& node) override;
  void DidChangeAttribute(dom::Element& element, dom::Atom name, const std::string*) override;
  void DidChangeState(dom::Element& element, dom::State state) override;
  void DidChangeContent(dom::Element& /*element*/) override { Invalidate(); }
  void InvalidateIfSvg(const dom::Node* node);

  // Starts to load the picture when it is first asked for.
  std::shared_ptr<const image::Image> FindBackgroundImage(const std::string& url);

  web::GlobalScope& scope_;
  std::function<void()> did_invalidate_;
  absl::flat_hash_map<std::string, std::shared_ptr<const image::Image>> background_images_;

  bool is_invalid_ = true;
  uint64_t layout_version_ = 0;
  uint64_t wheel_listeners_version_ = 0;
  // Its animations are told apart by address, so they must stay alive.
  std::shared_ptr<const LayerTree> last_tree_;
  uint64_t last_fingerprint_ = 0;
};

}  // namespace paint
