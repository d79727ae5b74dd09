#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "cli/arguments.h"

namespace analysis {
class Timeline;
}
namespace proto {
class Extras;
}

// The ways from the command line into the lecture viewer. Each may throw BadInput.
namespace cli {

// The arguments of `browsersim serve`.
struct ServeArguments {
  // Only those that describe the page. It is optional here.
  RunArguments run;
  std::optional<std::string> lessons;
  std::string host = "127.0.0.1";
  std::optional<int> port;
  bool classroom = false;
  bool allow_network = false;
};

// Becomes the viewer's server, which is a program of its own so that no run has to load it.
[[noreturn]] void Serve(const ServeArguments& arguments);

// For --report. `extras` has the run's frames.
void WriteReport(const RunArguments& arguments, const analysis::Timeline& timeline,
                 proto::Extras extras, std::ostream& out);

}  // namespace cli
