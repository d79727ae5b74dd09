#include "renderer_proc/rendering/rendering_task.h"

#include "base/strings.h"
#include "base/tape.h"
#include "proto/settings.pb.h"
#include "renderer_proc/animation/frames.h"
#include "renderer_proc/css/styles.h"
#include "renderer_proc/forms/install.h"
#include "renderer_proc/html/image_element.h"
#include "renderer_proc/input/install.h"
#include "renderer_proc/layout/layout_tree.h"
#include "renderer_proc/rendering/animation_frames.h"
#include "renderer_proc/view/rendering_steps.h"
#include "renderer_proc/web/visibility/page_visibility.h"

namespace rendering {
namespace {

// "h1#title", or "p.lead".
std::string Describe(const dom::Element& element) {
  const std::string& name = element.local_name().text();
  if (!element.id().empty()) return base::StrCat(name, "#", element.id().text());
  return element.classes().empty() ? name : base::StrCat(name, ".", element.classes()[0].text());
}

// In a replay, the frame as it was in the recorded run.
compositor::BeginMainFrame Recalled(compositor::BeginMainFrame frame) {
  frame.frame_time = base::Recall(frame.frame_time);
  frame.scrolls.resize(base::Recall(std::ssize(frame.scrolls)));
  for (compositor::ScrollUpdate& scroll : frame.scrolls) {
    scroll.scroller = base::Recall(static_cast<int64_t>(scroll.scroller));
    scroll.x = base::RecallFloat(scroll.x);
    scroll.y = base::RecallFloat(scroll.y);
  }
  return frame;
}

}  // namespace

RenderingTask::RenderingTask(dom::Window& window, compositor::Compositor& compositor,
                             compositor::PageId page, std::vector<std::string> target_selectors)
    : window_(window),
      compositor_(compositor),
      page_(page),
      targets_(window, std::move(target_selectors)) {
  const std::shared_ptr<loop::Inbox>& inbox = window.loop().inbox();
  const auto begin_main_frame = [this, inbox](compositor::BeginMainFrame frame) {
    inbox->Post(loop::TaskSource::kRendering, "update the rendering",
                [this, frame = std::move(frame)] { Run(Recalled(frame)); });
  };
  const auto did_present = [&window, inbox](uint64_t main_frame, base::TimePoint time) {
    inbox->Post(
        loop::TaskSource::kPerformanceTimeline, "note when the frame was presented", [=, &window] {
          const auto id = static_cast<uint64_t>(base::Recall(static_cast<int64_t>(main_frame)));
          web::ReportFramePresented(window, id, base::Recall(time));
        });
  };
  compositor.AddPage(page, {begin_main_frame, did_present});

  window.loop().SetFrameRequester([this] { RequestFrame(); });
  window.Get<web::PageVisibility>().AddObserver([this] { TellLoop(); });
  const auto did_invalidate = [this] { RequestFrameUnlessInOne(); };
  css::HooksOf(window.document()).did_invalidate = did_invalidate;
  layout::LayoutTree::Current().set_did_invalidate(did_invalidate);
  window.Get<paint::PagePainter>().set_did_invalidate(did_invalidate);
}

void RenderingTask::RequestFrame() {
  // The document asks again when it is no longer blocked.
  if (is_requested_ || window_.document().IsRenderBlocked()) return;
  is_requested_ = true;
  TellLoop();
  if (!is_running_) compositor_.RequestMainFrame(page_);
}

// A hidden page's frame waits until the page is shown, and idle callbacks must not wait with it.
void RenderingTask::TellLoop() {
  window_.loop().SetFramePending(is_requested_ && !window_.Get<web::PageVisibility>().is_hidden());
}

void RenderingTask::RequestFrameUnlessInOne() {
  if (!is_running_) RequestFrame();
}

// https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering
void RenderingTask::Run(const compositor::BeginMainFrame& frame) {
  is_running_ = true;
  web::MainFrameTiming timing = {.id = frame.id, .render_start = window_.clock().Now()};
  window_.loop().SetNextFrameTime(frame.frame_time + frame.interval);
  ApplyInput(frame);
  // Whatever has asked for a frame so far is served by the steps below.
  is_requested_ = false;
  RunCallbacks(frame.frame_time);
  timing.style_start = window_.clock().Now();
  UpdateLayout(frame.frame_time);
  paint::PagePainter::Result painted = window_.Get<paint::PagePainter>().Paint();
  targets_.Report();

  const layout::LayoutTree& layout = layout::LayoutTree::Current();
  if (std::exchange(layout_version_, layout.version()) != layout.version()) {
    input::DidUpdateLayout(window_);
  }
  if (!window_.Get<AnimationFrames>().empty() || layout.NeedsUpdate()) RequestFrame();
  Commit(std::move(painted), timing);
  TellLoop();
  is_running_ = false;
}

// Chromium: a frame begins with what the user has done since the last one.
void RenderingTask::ApplyInput(const compositor::BeginMainFrame& frame) {
  for (const compositor::ScrollUpdate& scroll : frame.scrolls) {
    view::ScrollBy(static_cast<int>(scroll.scroller), scroll.x, scroll.y);
    // If script now scrolls back, the tree is as it was, but the compositor has to be told so.
    window_.Get<paint::PagePainter>().ForgetLastTree();
    user_has_scrolled_ = true;
  }
  input::DispatchFrameAlignedInput(window_);
  input::FlushAutofocus(window_);
}

// Microtasks run after each listener and callback, and no task until the frame is over.
void RenderingTask::RunCallbacks(base::TimePoint frame_time) {
  view::RunScrollSteps(window_.ToTimestamp(frame_time));
  css::ReportMediaQueryChanges(window_.document());
  auto& callbacks = window_.Get<AnimationFrames>();
  const bool had_callbacks = !callbacks.empty();
  const bool had_events = animation::UpdateAnimationsAndSendEvents(window_.document(), frame_time);
  // Chromium: a frame that began with nothing for script to do runs no callbacks, so one that an
  // `animationend` listener asks for waits for the next.
  const bool skips_callbacks =
      !had_callbacks && !had_events && !callbacks.empty() &&
      window_.settings().scheduler().policy() == proto::Settings::Scheduler::POLICY_CHROMIUM;
  forms::FireFrameEvents(window_);
  if (!skips_callbacks) callbacks.Run(frame_time);
}

void RenderingTask::UpdateLayout(base::TimePoint frame_time) {
  layout::LayoutTree& layout = layout::LayoutTree::Current();
  view::UpdateLayoutAndResizeObservers();
  input::FixUpFocus(window_);
  // These two have work only if a step since the layout above changed something.
  layout.Update();
  animation::StartPendingAnimations(window_.document());
  layout.Update();
  view::UpdateIntersectionObservations(window_.ToTimestamp(frame_time));
}

void RenderingTask::Commit(paint::PagePainter::Result painted, web::MainFrameTiming& timing) {
  timing.changed = painted.tree != nullptr;
  timing.contentful = painted.is_contentful;
  NoteLargestContent(painted, timing);
  const char* outcome = timing.contentful ? "contentful" : timing.changed ? "changed" : "unchanged";
  trace::Mark(trace::MarkKind::kMainFrame, {.name = outcome, .id = timing.id, .count = page_});
  const bool wants_presentation_time = web::ReportMainFrame(window_, timing);

  // The tree is never changed again, so the main thread hands it over and does not wait.
  std::optional<base::GuiLane> lane;
  if (timing.changed) lane.emplace("commit");
  compositor_.Commit(page_, {std::move(painted.tree), is_requested_, wants_presentation_time});
}

// Largest Contentful Paint: what scrolling brings into view does not count.
void RenderingTask::NoteLargestContent(const paint::PagePainter::Result& painted,
                                       web::MainFrameTiming& timing) {
  if (!painted.largest || painted.largest_area <= largest_content_ || user_has_scrolled_) return;
  largest_content_ = painted.largest_area;
  const auto* image = script::Cast<html::ImageElement>(painted.largest);
  timing.largest = {painted.largest, largest_content_, image ? image->current_url() : ""};
  trace::Mark(trace::MarkKind::kLargestContent,
              {.name = Describe(*painted.largest), .id = timing.id, .count = largest_content_});
}

}  // namespace rendering
