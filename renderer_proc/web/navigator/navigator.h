#pragma once

namespace web {

// Gives a page or a worker `navigator`, `origin` and `isSecureContext`: what it can learn of the
// browser that runs it.
enum class GlobalKind { kWindow, kWorker };
void InstallNavigator(GlobalKind kind);

}  // namespace web
