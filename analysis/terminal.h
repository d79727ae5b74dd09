#pragma once

#include <string>
#include <string_view>

namespace analysis {

enum class Ink { kPlain, kBold, kFaint, kRed, kGreen, kYellow, kBlue, kMagenta, kCyan };

// Where text for a person goes.
struct Terminal {
  // Colour is on only for a terminal, and NO_COLOR turns it off.
  static Terminal Of(int descriptor);

  std::string Paint(Ink ink, std::string_view text) const;

  bool colour = false;
  int columns = 100;
};

}  // namespace analysis
