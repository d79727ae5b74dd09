#pragma once

namespace web {

class GlobalScope;

// requestIdleCallback and cancelIdleCallback. The scheduler decides when the thread is idle.
void InstallIdleCallbacks(GlobalScope& scope);

}  // namespace web
