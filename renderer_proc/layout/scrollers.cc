#include "renderer_proc/layout/scrollers.h"

#include "renderer_proc/dom/element.h"
#include "renderer_proc/layout/box_style.h"
#include "renderer_proc/layout/overflow.h"

namespace layout {
namespace {

void AddOnce(std::vector<int>& ids, int id) {
  if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
}

}  // namespace

void Scrollers::Sync(Box& box) {
  if (!Scrolls(box)) return Release(box);
  if (box.scroller) return;
  const int id = next_id_++;
  box.scroller = &(all_[id] = {id, &box});
  if (saved_.empty()) return;
  if (const auto saved = saved_.extract(box.element())) {
    box.scroller->offset = saved.mapped();
    displaced_.push_back(id);
  }
}

void Scrollers::Release(Box& box) {
  if (!box.scroller) return;
  if (box.scroller->offset != Point()) saved_[box.element()] = box.scroller->offset;
  const int id = std::exchange(box.scroller, nullptr)->id;
  all_.erase(id);
}

void Scrollers::WillRemove(const dom::Node& root) {
  absl::erase_if(saved_, [&root](const auto& entry) { return root.Contains(entry.first); });
}

Box* Scrollers::Find(int id) const {
  const auto found = all_.find(id);
  return found == all_.end() ? nullptr : found->second.box;
}

bool Scrollers::Set(Box& box, Point offset) {
  if (offset != Point()) offset = ScrollRangeOf(box).Nearest(offset);
  if (offset == box.scroller->offset) return false;
  box.scroller->offset = offset;
  AddOnce(moved_, box.scroller->id);
  AddOnce(displaced_, box.scroller->id);
  return true;
}

void Scrollers::ClampAll() {
  std::erase_if(displaced_, [this](int id) {
    const Box* box = Find(id);
    return !box || box->scroll_offset() == Point();
  });
  // Set adds no id here, as each is in the list already.
  for (const int id : displaced_) {
    Box& box = *Find(id);
    if (!box.has_overflow) Set(box, box.scroll_offset());
  }
}

std::vector<int> Scrollers::TakeMoved() { return std::exchange(moved_, {}); }

}  // namespace layout
