#pragma once

#include <string>

#include "script/internal/declaration.h"

// The functions that script calls, and what happens on the way from them into C++.
namespace script::internal {

enum class Owner { kOrdinary, kGlobalObject };
void DefineMember(const Value& target, const Member& member, Owner owner = Owner::kOrdinary);

Value NewConstructor(const Members::Declaration& declaration);

// The call from script that C++ is serving now.
class CallSite {
 public:
  enum class Kind { kMethod, kGetter, kSetter, kConstructor };

  // With no arguments: C++ is calling script, and so serves no call.
  CallSite() = default;
  CallSite(Kind kind, const Member& member, const Call& call, Handle new_target)
      : kind_(kind), member_(&member), call_(&call), new_target_(new_target) {}
  CallSite(const CallSite&) = delete;
  CallSite& operator=(const CallSite&) = delete;
  ~CallSite() { innermost = outer_; }

  // Null if there is none.
  static const CallSite* Current() { return innermost && innermost->call_ ? innermost : nullptr; }

  const Call& call() const { return *call_; }
  Kind kind() const { return kind_; }
  Handle new_target() const { return new_target_; }
  // "Failed to execute 'appendChild' on 'Node': ", or nothing.
  static std::string ErrorPrefix();

 private:
  static thread_local constinit CallSite* innermost;

  Kind kind_ = Kind::kMethod;
  const Member* member_ = nullptr;
  const Call* call_ = nullptr;
  Handle new_target_ = {};
  CallSite* outer_ = std::exchange(innermost, this);
};

}  // namespace script::internal
