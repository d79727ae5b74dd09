#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/process.h"

namespace paint {
struct LayerTree;
}

namespace proto {
class InputEvent;
}

namespace compositor {

// The browser process numbers the pages.
using PageId = uint32_t;

// How far the compositor has scrolled a scroll container since it last told the main thread.
struct ScrollUpdate {
  uint64_t scroller = 0;
  float x = 0;
  float y = 0;
};

// Asks the main thread for its rendering task.
struct BeginMainFrame {
  // Numbers the main frames, from 1.
  uint64_t id = 0;
  // The time of the vsync, not of the task.
  base::TimePoint frame_time;
  base::Duration interval{};
  std::vector<ScrollUpdate> scrolls;
};

// The main thread's answer.
struct MainFrameResult {
  // Null if the main frame changed nothing.
  std::shared_ptr<const paint::LayerTree> tree;
  // Saves a RequestMainFrame.
  bool wants_another = false;
  // Asks for Client::did_present.
  bool wants_presentation_time = false;
};

// The compositor thread, for all the renderer's pages. It lives as long as the process.
class Compositor {
 public:
  // How the compositor reaches the main thread. Both are called on the compositor thread.
  struct Client {
    // Each is answered with one Commit.
    std::function<void(BeginMainFrame)> begin_main_frame;
    // A main frame that asked for this, or a later one, is on the screen.
    std::function<void(uint64_t main_frame, base::TimePoint)> did_present;
  };

  // Passes input on, on the compositor thread. `on_handled` is set only for a wheel whose scroll
  // waits for the listeners, and may be called from any thread.
  using InputSink =
      std::function<void(const proto::InputEvent&, std::function<void(bool prevented)> on_handled)>;

  Compositor(base::Process& process, InputSink pass_input_on);
  ~Compositor();

  base::TaskRunner& runner() { return runner_; }

  // Call it on runner().
  void HandleInput(PageId page, const proto::InputEvent& event);

  // These may be called from any thread. What is asked for a page that is gone is ignored.
  void AddPage(PageId page, Client client);
  void RemovePage(PageId page);
  void RequestMainFrame(PageId page);
  void Commit(PageId page, MainFrameResult result);

 private:
  struct State;

  template <typename Work>
  void PostTo(PageId page, const char* name, Work work);
  void ConnectToGpu(std::unique_ptr<base::Channel> channel);
  void DidLoseGpu();

  base::TaskRunner& runner_;
  // Only the compositor thread touches it.
  std::unique_ptr<State> state_;
};

}  // namespace compositor
