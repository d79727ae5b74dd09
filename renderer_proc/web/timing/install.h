#pragma once

namespace web {

class GlobalScope;

// `performance`, with marks, measures and observers.
void InstallTiming(GlobalScope& scope);
// What only a page times: its load, its long tasks, its input and its frames.
void InstallPageTiming(GlobalScope& window);
// "navigate" unless this says "reload" or "back_forward".
void SetNavigationType(GlobalScope& window, const char* type);

}  // namespace web
