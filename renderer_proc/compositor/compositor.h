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

// The compositor thread. It lives as long as the process.
class Compositor {
 public:
  // How the compositor reaches the main thread. Both are called on the compositor thread.
  struct Client {
    // Each is answered with one Commit.
    std::function<void(BeginMainFrame)> begin_main_frame;
    // The first time that a main frame is on the screen. It stands for earlier ones too.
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
  void HandleInput(const proto::InputEvent& event);

  // These may be called from any thread.
  void SetClient(Client client);
  void RequestMainFrame();
  // `tree` is null if the main frame changed nothing. `wants_another` saves a RequestMainFrame.
  void Commit(std::shared_ptr<const paint::LayerTree> tree, bool wants_another);

 private:
  class Pipeline;

  base::TaskRunner& runner_;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace compositor
