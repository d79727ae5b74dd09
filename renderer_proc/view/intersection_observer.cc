#include "renderer_proc/view/intersection_observer.h"

#include <array>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "base/strings.h"
#include "renderer_proc/dom/document.h"
#include "renderer_proc/layout/coordinates.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/view/dom_rect.h"
#include "renderer_proc/view/observer.h"
#include "renderer_proc/view/rendering_steps.h"
#include "script/bindings.h"

namespace view {
namespace {

using layout::Box;
using layout::RectF;

// Top, right, bottom and left.
using Margin = std::array<css::Length, 4>;

Margin ParseMargin(std::string_view text) {
  std::vector<css::Length> sides;
  for (const std::string_view word : base::SplitOnWhitespace(text)) {
    const std::string lower = base::ToLower(word);
    absl::string_view number = lower;
    const bool is_percent = absl::ConsumeSuffix(&number, "%");
    float value = 0;
    if (!(is_percent || absl::ConsumeSuffix(&number, "px")) || !absl::SimpleAtof(number, &value) ||
        !std::isfinite(value)) {
      throw script::DomException("SyntaxError",
                                 "rootMargin must be specified in pixels or percent.");
    }
    sides.push_back(is_percent ? css::Length::Percent(value) : css::Length::Px(std::floor(value)));
  }
  if (sides.size() > 4) {
    throw script::DomException("SyntaxError", "Extra text found at the end of rootMargin.");
  }
  if (sides.empty()) return {};
  while (sides.size() < 4) sides.push_back(sides[sides.size() == 3 ? 1 : 0]);
  return {sides[0], sides[1], sides[2], sides[3]};
}

std::vector<double> ParseThresholds(const script::Value& value) {
  std::vector<double> thresholds;
  if (value.is_object() && value.is_iterable()) {
    thresholds = value.As<std::vector<double>>();
  } else if (!value.is_undefined()) {
    thresholds = {value.As<double>()};
  }
  for (double& threshold : thresholds) {
    if (!std::isfinite(threshold))
      throw script::TypeError("The provided double value is non-finite.");
    if (threshold < 0 || threshold > 1) {
      throw script::RangeError("Threshold values must be numbers between 0 and 1");
    }
    threshold = static_cast<float>(threshold);
  }
  if (thresholds.empty()) return {0};
  std::ranges::sort(thresholds);
  return thresholds;
}

// All in the viewport's coordinates.
struct Intersection {
  RectF root;
  RectF target;
  RectF shared;
  // Even if only along an edge.
  bool touches = false;
  double ratio = 0;
};

// Intersection Observer, "compute the intersection". All zero unless the root contains the target.
Intersection Intersect(const Box& target, const Box& root, const Margin& margin) {
  bool touches = true;
  RectF shared = ToPixels(LocalBounds(target));
  const auto clip = [&](const RectF& to) {
    shared = shared.Intersect(to);
    touches &= shared.width >= 0 && shared.height >= 0;
  };
  for (const Box* box = &target;;) {
    shared = layout::MapRect(ToContainer(*box), shared);
    box = box->container();
    if (!box) return {};
    if (box == &root) break;
    const RectF port = ToPixels(box->padding_box());
    if (box->clips_x()) clip({port.x, shared.y, port.width, shared.height});
    if (box->clips_y()) clip({shared.x, port.y, shared.width, port.height});
  }
  const RectF own = ToPixels(root.clips_x() ? root.padding_box() : LocalBounds(root));
  const auto side = [&](int index) {
    return margin[index].Resolve(static_cast<float>(index % 2 ? own.width : own.height));
  };
  const RectF bounds = RectF::Between(own.x - side(3), own.y - side(0), own.right() + side(1),
                                      own.bottom() + side(2));
  clip(bounds);

  const layout::Matrix to_viewport = ToViewport(root);
  Intersection result{layout::MapRect(to_viewport, bounds), ViewportBounds(target)};
  if (!touches) return result;
  result.shared = layout::MapRect(to_viewport, shared);
  result.touches = true;
  const double area = result.target.width * result.target.height;
  const double ratio = area > 0 ? result.shared.width * result.shared.height / area : 1;
  result.ratio = std::min(static_cast<float>(ratio), 1.0F);
  return result;
}

struct IntersectionObserverEntry : script::Object {
  static const script::Interface<IntersectionObserverEntry> kInterface;

  IntersectionObserverEntry(dom::Element& element, const Intersection& found, bool is_intersecting,
                            double time)
      : target(&element),
        root_bounds(&script::New<DomRectReadOnly>(ForScript(found.root))),
        target_bounds(&script::New<DomRectReadOnly>(ForScript(found.target))),
        shared(&script::New<DomRectReadOnly>(ForScript(found.shared))),
        is_intersecting(is_intersecting),
        ratio(found.ratio),
        time(time) {}

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(target, root_bounds, target_bounds, shared);
  }

  dom::Element* target;
  DomRectReadOnly* root_bounds;
  DomRectReadOnly* target_bounds;
  DomRectReadOnly* shared;
  bool is_intersecting;
  double ratio;
  double time;
};

const script::Interface<IntersectionObserverEntry> IntersectionObserverEntry::kInterface(
    "IntersectionObserverEntry", nullptr, [](script::Members& members) {
      members.Field("time", &IntersectionObserverEntry::time);
      members.Field("rootBounds", &IntersectionObserverEntry::root_bounds);
      members.Field("boundingClientRect", &IntersectionObserverEntry::target_bounds);
      members.Field("intersectionRect", &IntersectionObserverEntry::shared);
      members.Field("isIntersecting", &IntersectionObserverEntry::is_intersecting);
      members.Field("intersectionRatio", &IntersectionObserverEntry::ratio);
      members.Field("target", &IntersectionObserverEntry::target);
    });

class IntersectionObserver : public script::Object {
 public:
  static const script::Interface<IntersectionObserver> kInterface;
  using Active = ActiveObservers<IntersectionObserver>;
  using Entries = std::vector<script::Root<IntersectionObserverEntry>>;

  // Reading the options can run script, so it comes before the object is made.
  static IntersectionObserver& Make(const script::Function& callback,
                                    const script::Dictionary& options) {
    dom::Node* root = nullptr;
    options.Read("root", root);
    std::string margin;
    options.Read("rootMargin", margin);
    auto& observer = script::New<IntersectionObserver>();
    observer.callback_ = callback;
    observer.root_ = root;
    observer.thresholds_ = ParseThresholds(options.Get("threshold"));
    observer.margin_ = ParseMargin(margin);
    return observer;
  }

  uint64_t serial() const { return serial_; }
  bool is_idle() const { return targets_.empty() && queued_.empty(); }

  void Observe(dom::Element& target) {
    if (targets_.Find(target)) return;
    targets_.Add(target, kNeverReported);
    seen_version_ = 0;
    Active::Current().Activate(*this);
    web::GlobalScope::Current().loop().RequestFrame();
  }
  void Unobserve(dom::Element& target) { targets_.Remove(target); }
  void Disconnect() {
    targets_.Clear();
    queued_.clear();
  }
  Entries TakeRecords() {
    Entries entries(queued_.begin(), queued_.end());
    queued_.clear();
    return entries;
  }

  // Queues an entry for each target that has crossed a threshold. Returns whether any has.
  bool Update(const layout::LayoutTree& tree, double time) {
    if (std::exchange(seen_version_, tree.version()) == tree.version()) return false;
    const size_t before = queued_.size();
    const Box* root = root_ ? root_->layout_box() : &tree.viewport();
    targets_.ForEach([&](dom::Element& target, ptrdiff_t& passed) {
      const Box* box = target.layout_box();
      const Intersection found = root && box ? Intersect(*box, *root, margin_) : Intersection();
      const ptrdiff_t now =
          found.touches ? std::ranges::upper_bound(thresholds_, found.ratio) - thresholds_.begin()
                        : 0;
      if (std::exchange(passed, now) == now) return;
      // Chromium: below the lowest threshold, a target does not count as intersecting.
      queued_.push_back(&script::New<IntersectionObserverEntry>(target, found, now > 0, time));
    });
    return queued_.size() > before;
  }

  void Notify() {
    if (queued_.empty()) return;
    web::GlobalScope::Current().InvokeCallback("IntersectionObserver", callback_,
                                               script::Value::From(*this), TakeRecords(), *this);
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(callback_, root_, queued_); }

 private:
  static constexpr ptrdiff_t kNeverReported = -1;
  static void Declare(script::Members& members);

  script::Traced callback_;
  uint64_t serial_ = Active::Current().NewSerial();
  dom::Node* root_ = nullptr;
  Margin margin_;
  std::vector<double> thresholds_;
  // With the number of thresholds that each had passed.
  Targets<ptrdiff_t> targets_;
  std::vector<IntersectionObserverEntry*> queued_;
  uint64_t seen_version_ = 0;
};

const script::Interface<IntersectionObserver> IntersectionObserver::kInterface(
    "IntersectionObserver", nullptr, Declare);

void IntersectionObserver::Declare(script::Members& members) {
  members.Constructor(Make);
  members.Field("root", &IntersectionObserver::root_);
  members.Field("thresholds", &IntersectionObserver::thresholds_);
  members.Attribute("rootMargin", [](IntersectionObserver& self) {
    std::string text;
    for (const css::Length& side : self.margin_) {
      base::StrAppend(text, text.empty() ? "" : " ", side.px + side.percent,
                      side.is_fixed() ? "px" : "%");
    }
    return text;
  });
  members.Method("observe", &IntersectionObserver::Observe);
  members.Method("unobserve", &IntersectionObserver::Unobserve);
  members.Method("disconnect", &IntersectionObserver::Disconnect);
  members.Method("takeRecords", &IntersectionObserver::TakeRecords);
}

}  // namespace

void UpdateIntersectionObservations(double frame_time) {
  layout::LayoutTree& tree = layout::LayoutTree::Current();
  web::GlobalScope& scope = web::GlobalScope::Current();
  tree.Update();
  // What has scrolled since this frame's scroll steps gets its event in the next frame.
  if (tree.HasMovedScrollers()) scope.loop().RequestFrame();

  bool has_news = false;
  for (IntersectionObserver* observer : IntersectionObserver::Active::Current().Snapshot()) {
    has_news |= observer->Update(tree, frame_time);
  }
  if (!has_news) return;
  scope.loop().QueueTask(loop::TaskSource::kIntersectionObserver, "IntersectionObserver", [] {
    for (IntersectionObserver* observer : IntersectionObserver::Active::Current().Snapshot()) {
      observer->Notify();
    }
  });
}

void ExposeIntersectionObserver() {
  script::Expose(IntersectionObserver::kInterface, IntersectionObserverEntry::kInterface);
}

}  // namespace view
