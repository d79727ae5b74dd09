#pragma once

#include "base/exit_status.h"
#include "cli/arguments.h"

namespace cli {

struct CalibrateArguments {
  std::string chromium = "chromium-headless-shell";
  // Measures browsersim itself.
  bool native = false;
  std::optional<std::string> out;
};

base::ExitStatus Calibrate(const CalibrateArguments& arguments);

}  // namespace cli
