#pragma once

#include <string>
#include <vector>

namespace dom {
class Window;
}

namespace rendering {

// Keeps the browser process told where the elements are that actions name, so that it can aim a
// click without asking a main thread that may be stuck.
class Targets {
 public:
  Targets(dom::Window& window, std::vector<std::string> selectors)
      : window_(window), selectors_(std::move(selectors)) {}

  // Sends a message only if something has moved.
  void Report();

 private:
  dom::Window& window_;
  std::vector<std::string> selectors_;
  std::string last_sent_;
};

}  // namespace rendering
