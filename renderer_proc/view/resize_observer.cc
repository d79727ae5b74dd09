#include "renderer_proc/view/resize_observer.h"

#include <array>
#include <climits>

#include "renderer_proc/dom/flat_tree.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/view/dom_rect.h"
#include "renderer_proc/view/observer.h"
#include "renderer_proc/view/rendering_steps.h"
#include "renderer_proc/web/events/error_events.h"
#include "script/bindings.h"

namespace view {
namespace {

using layout::Size;

enum class BoxOption { kContent, kBorder, kDevicePixels };
constexpr std::array<std::string_view, 3> kBoxOptions = {"content-box", "border-box",
                                                         "device-pixel-content-box"};

// An inline box counts as empty.
Size SizeOf(const dom::Element& element, BoxOption option) {
  const layout::Box* box = element.layout_box();
  if (!box || !box->has_rect()) return {};
  const Size size = layout::SizeOf(option == BoxOption::kBorder ? box->rect : box->content_box());
  return option == BoxOption::kDevicePixels ? Size{size.width.Round(), size.height.Round()} : size;
}

int DepthOf(const dom::Node& node) {
  int depth = 1;
  for (const dom::Node* each = dom::FlatParent(node); each; each = dom::FlatParent(*each)) ++depth;
  return depth;
}

struct ResizeObserverSize : script::Object {
  static const script::Interface<ResizeObserverSize> kInterface;
  explicit ResizeObserverSize(Size size) : width(size.width.px()), height(size.height.px()) {}
  double width;
  double height;
};

const script::Interface<ResizeObserverSize> ResizeObserverSize::kInterface(
    "ResizeObserverSize", nullptr, [](script::Members& members) {
      members.Field("inlineSize", &ResizeObserverSize::width);
      members.Field("blockSize", &ResizeObserverSize::height);
    });

struct ResizeObserverEntry : script::Object {
  static const script::Interface<ResizeObserverEntry> kInterface;

  static ResizeObserverEntry& Of(dom::Element& element) {
    auto& entry = script::New<ResizeObserverEntry>();
    entry.target = &element;
    entry.content_sizes = entry.Sizes(BoxOption::kContent);
    entry.border_sizes = entry.Sizes(BoxOption::kBorder);
    entry.device_sizes = entry.Sizes(BoxOption::kDevicePixels);
    const layout::Box* box = element.layout_box();
    const layout::Edges padding = box && box->has_rect() ? box->padding : layout::Edges();
    const Size size = SizeOf(element, BoxOption::kContent);
    entry.content_rect = &script::New<DomRectReadOnly>(
        layout::ToPixels({padding.left, padding.top, size.width, size.height}));
    return entry;
  }

  script::Value Sizes(BoxOption option) const {
    script::Value sizes = script::Value::NewArray();
    sizes.Push(script::Value::From(script::New<ResizeObserverSize>(SizeOf(*target, option))));
    sizes.Freeze();
    return sizes;
  }

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(target, content_rect, content_sizes, border_sizes, device_sizes);
  }

  dom::Element* target = nullptr;
  script::Traced content_sizes;
  script::Traced border_sizes;
  script::Traced device_sizes;
  DomRectReadOnly* content_rect = nullptr;
};

const script::Interface<ResizeObserverEntry> ResizeObserverEntry::kInterface(
    "ResizeObserverEntry", nullptr, [](script::Members& members) {
      members.Field("target", &ResizeObserverEntry::target);
      members.Field("contentRect", &ResizeObserverEntry::content_rect);
      members.Field("contentBoxSize", &ResizeObserverEntry::content_sizes);
      members.Field("borderBoxSize", &ResizeObserverEntry::border_sizes);
      members.Field("devicePixelContentBoxSize", &ResizeObserverEntry::device_sizes);
    });

class ResizeObserver : public script::Object {
 public:
  static const script::Interface<ResizeObserver> kInterface;
  using Active = ActiveObservers<ResizeObserver>;

  explicit ResizeObserver(const script::Function& callback)
      : callback_(callback), serial_(Active::Current().NewSerial()) {}

  uint64_t serial() const { return serial_; }
  bool is_idle() const { return targets_.empty(); }

  void Observe(dom::Element& target, const script::Dictionary& options) {
    std::string name(kBoxOptions[0]);
    options.Read("box", name);
    const auto option =
        static_cast<BoxOption>(script::ParseEnum(name, kBoxOptions, "ResizeObserverBoxOptions"));
    if (const State* state = targets_.Find(target); state && state->option == option) return;
    targets_.Add(target, {option});
    Active::Current().Activate(*this);
    web::GlobalScope::Current().loop().RequestFrame();
  }
  void Unobserve(dom::Element& target) { targets_.Remove(target); }
  void Disconnect() { targets_.Clear(); }

  // "Gather active observations at depth". Returns whether it had to skip a shallower one.
  bool Gather(int depth) {
    bool has_skipped = false;
    targets_.ForEach([&](dom::Element& target, State& state) {
      const bool has_changed = state.reported != SizeOf(target, state.option);
      state.is_active = has_changed && DepthOf(target) > depth;
      has_skipped |= has_changed && !state.is_active;
    });
    return has_skipped;
  }

  // "Broadcast active observations". Returns the depth of the shallowest.
  int Broadcast() {
    int shallowest = INT_MAX;
    std::vector<script::Root<ResizeObserverEntry>> entries;
    targets_.ForEach([&](dom::Element& target, State& state) {
      if (!std::exchange(state.is_active, false)) return;
      state.reported = SizeOf(target, state.option);
      entries.emplace_back(ResizeObserverEntry::Of(target));
      shallowest = std::min(shallowest, DepthOf(target));
    });
    if (!entries.empty()) {
      web::GlobalScope::Current().InvokeCallback("ResizeObserver", callback_,
                                                 script::Value::From(*this), entries, *this);
    }
    return shallowest;
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(callback_); }

 private:
  struct State {
    BoxOption option;
    // Nothing at first, so that every target is reported once.
    std::optional<Size> reported;
    bool is_active = false;
  };

  script::Traced callback_;
  uint64_t serial_;
  Targets<State> targets_;
};

const script::Interface<ResizeObserver> ResizeObserver::kInterface(
    "ResizeObserver", nullptr, [](script::Members& members) {
      members.Constructor<ResizeObserver, const script::Function&>();
      members.Method("observe", &ResizeObserver::Observe);
      members.Method("unobserve", &ResizeObserver::Unobserve);
      members.Method("disconnect", &ResizeObserver::Disconnect);
    });

void ReportLoopError() {
  web::GlobalScope& scope = web::GlobalScope::Current();
  const web::ErrorEventInit init = {{.cancelable = true},
                                    "ResizeObserver loop completed with undelivered notifications.",
                                    scope.url(),
                                    0,
                                    0,
                                    script::Value::Null()};
  scope.Fire(script::New<web::ErrorEvent>("error", init));
  scope.loop().RequestFrame();
}

}  // namespace

// Each round may report only elements deeper than the last round did, so the loop must end.
void UpdateLayoutAndResizeObservers() {
  bool has_skipped = false;
  for (int depth = 0; depth != INT_MAX;) {
    layout::LayoutTree::Current().Update();
    const auto observers = ResizeObserver::Active::Current().Snapshot();
    has_skipped = false;
    for (ResizeObserver* observer : observers) has_skipped |= observer->Gather(depth);
    depth = INT_MAX;
    for (ResizeObserver* observer : observers) depth = std::min(depth, observer->Broadcast());
  }
  if (has_skipped) ReportLoopError();
}

void ExposeResizeObserver() {
  script::Expose(ResizeObserver::kInterface, ResizeObserverEntry::kInterface,
                 ResizeObserverSize::kInterface);
}

}  // namespace view
