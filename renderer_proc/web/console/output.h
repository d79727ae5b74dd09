#pragma once

#include <string>
#include <string_view>

#include "script/exception.h"

// Sends console lines to the browser process, and records them in the trace.
namespace web {

class GlobalScope;

enum class Stream { kOutput, kError };
// `level` is the console's method: "log", "warn", ...
void Print(GlobalScope& scope, Stream stream, std::string_view level, std::string_view text);
// As process.stdout.write: no newline is added.
void PrintRaw(GlobalScope& scope, Stream stream, std::string_view text);

// "Uncaught TypeError: ...", with its stack. The run's status becomes 1.
std::string DescribeUncaught(std::string_view heading, const script::Exception& exception);
void PrintUncaught(GlobalScope& scope, std::string_view text);
inline void PrintUncaught(GlobalScope& scope, std::string_view heading,
                          const script::Exception& exception) {
  PrintUncaught(scope, DescribeUncaught(heading, exception));
}

}  // namespace web
