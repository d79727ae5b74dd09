#include "analysis/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/strings.h"

namespace analysis {
namespace {

// In the order of Ink. These are the colours that the user's theme chooses, light or dark.
constexpr std::array<std::string_view, 9> kInkCodes = {"",   "1",  "2",  "31", "32",
                                                       "33", "34", "35", "36"};

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

}  // namespace

Terminal Terminal::Of(int descriptor) {
  Terminal terminal;
  terminal.colour =
      isatty(descriptor) != 0 && Environment("NO_COLOR").empty() && Environment("TERM") != "dumb";
  if (winsize size{}; ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    terminal.columns = size.ws_col;
  }
  return terminal;
}

std::string Terminal::Paint(Ink ink, std::string_view text) const {
  if (!colour || ink == Ink::kPlain || text.empty()) return std::string(text);
  return base::StrCat("\x1b[", kInkCodes[static_cast<size_t>(ink)], "m", text, "\x1b[0m");
}

}  // namespace analysis
