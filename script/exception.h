#pragma once

#include <string>
#include <string_view>

#include "base/clock.h"
#include "script/value.h"

namespace script {

// A place in a script. Lines and columns count from 1.
struct Location {
  std::string url;
  int line = 0;
  int column = 0;
};

// A JavaScript exception on its way through C++. A binding that lets one escape throws it to the
// calling script.
class Exception {
 public:
  explicit Exception(const Value& value);
  Exception(const Value& value, const Value& stack) : value_(value), stack_(stack) {}

  const Value& value() const { return value_; }
  // The engine's record of the calls under way when it was thrown, or undefined.
  const Value& saved_stack() const { return stack_; }

  // "TypeError: x is not a function". Runs no script that could throw.
  std::string message() const;
  Location location() const;
  // Lines of "    at f (url:1:2)".
  std::string stack() const;

 private:
  Value value_;
  Value stack_;
};

using Terminated = base::Terminated;

// To throw from a binding. The message gets Chromium's prefix for the member that was called,
// such as "Failed to execute 'appendChild' on 'Node': ".
Exception TypeError(std::string_view message);
Exception RangeError(std::string_view message);
Exception DomException(std::string_view name, std::string_view message);

// Errors as values, with exactly this message: for rejections, reasons and events.
enum class ErrorType { kError, kTypeError, kRangeError, kSyntaxError, kReferenceError };
Value NewError(ErrorType type, std::string_view message);
Value NewDomException(std::string_view name, std::string_view message);

// Where script is now. Empty when none is running.
Location CurrentLocation();
std::string CurrentStack();

}  // namespace script
