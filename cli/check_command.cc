#include <iostream>

#include "analysis/chrome_trace.h"
#include "analysis/invariants.h"
#include "cli/commands.h"
#include "cli/files.h"

namespace cli {

base::ExitStatus CheckTrace(const std::string& path) {
  std::ifstream in = OpenInput(path);
  const absl::StatusOr<analysis::Timeline> timeline = analysis::ReadChromeTrace(in);
  if (!timeline.ok()) throw BadInput(path, ": ", timeline.status().message());
  const std::vector<std::string> breaches = analysis::CheckInvariants(*timeline);
  for (const std::string& breach : breaches) std::cout << breach << '\n';
  if (!breaches.empty()) return base::ExitStatus::kPageError;
  std::cout << path << ": every rule of the event loop holds\n";
  return base::ExitStatus::kOk;
}

}  // namespace cli
