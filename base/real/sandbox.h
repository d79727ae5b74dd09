#pragma once

#include <string>
#include <vector>

// A process that runs a page's code first gives up nearly all that the kernel offers. If that code
// then takes the process over, through a fault in the engine, it can compute, and talk on the
// channels that it was given, and no more. docs/sandbox.md has the whole picture.
namespace base::real {

// Confines every thread of this child, for good. Call it before the child is given a page.
// Afterwards only base::OpenInside reads files, and only with one of the `readable` roots.
void EnterSandbox(const std::vector<std::string>& readable);

// The seccomp filter alone. A call that it refuses fails with EPERM.
void FilterSystemCalls();

// The libraries look for the time zone in files, when a page first asks for a local time. This
// tells them now. It changes the environment, so call it before the process has a second thread.
void LoadTimeZone();

}  // namespace base::real
