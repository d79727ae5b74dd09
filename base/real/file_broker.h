#pragma once

#include <string>
#include <vector>

#include "base/fd.h"

// A sandboxed process can open nothing, so it asks its launcher, which sends back a descriptor.
//
// The child's first message lists the roots that it may ask about. It sends that list before it has
// seen a page, while it can still be trusted, and cannot add to it afterwards.
namespace base::real {

// The launcher's side. Returns when the child has gone.
void ServeFiles(Fd socket);

// The child's side: makes base::OpenInside ask on `socket`.
void UseFileBroker(Fd socket, const std::vector<std::string>& roots);

}  // namespace base::real
