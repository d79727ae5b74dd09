#pragma once

namespace web {

// Exposes this folder's interfaces on the calling thread's global object.
void InstallEvents();

}  // namespace web
