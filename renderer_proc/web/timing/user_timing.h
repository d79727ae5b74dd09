#pragma once

namespace web {

class Performance;

// performance.mark and performance.measure.
void InstallUserTiming(Performance& performance);

}  // namespace web
