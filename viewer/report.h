#pragma once

#include <string>

// The viewer as one file, which needs no server. Both functions throw Problem.
namespace viewer {

// All of a report but its recording.
std::string ReportWithoutRecording();

std::string MakeReport(const std::string& recording);

}  // namespace viewer
