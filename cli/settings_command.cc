#include <unistd.h>

#include <iostream>

#include "analysis/terminal.h"
#include "base/settings.h"
#include "cli/commands.h"

namespace cli {

base::ExitStatus ListSettings() {
  using analysis::Ink;
  const auto terminal = analysis::Terminal::Of(STDOUT_FILENO);
  for (const base::SettingHelp& setting : base::DescribeSettings()) {
    std::cout << terminal.Paint(Ink::kBold, setting.name) << " = " << setting.initial << "  "
              << terminal.Paint(Ink::kFaint, "(" + setting.values + ")") << "\n    " << setting.help
              << '\n';
  }
  return base::ExitStatus::kOk;
}

}  // namespace cli
