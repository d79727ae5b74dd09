#pragma once

namespace web {

class Performance;

// The entries that wait for a frame to reach the screen: Event Timing, Paint Timing and Largest
// Contentful Paint.
void InstallFrameTiming(Performance& performance);

}  // namespace web
