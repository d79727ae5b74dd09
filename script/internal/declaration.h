#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "script/bindings.h"

namespace script {
namespace internal {

struct Member {
  Members::Kind kind;
  std::string name;
  const char* interface_name = nullptr;  // Null for a function that belongs to none.
  std::unique_ptr<Native> native;
  std::unique_ptr<Native> setter;
  double constant = 0;
};

}  // namespace internal

// All that one realm knows of one interface.
struct Members::Declaration {
  const char* name = nullptr;
  const InterfaceBase* interface = nullptr;  // Null for a namespace.
  const Declaration* parent = nullptr;

  // Functions point at their members, so these must not move.
  std::deque<internal::Member> members;
  size_t members_defined = 0;
  const internal::Member* constructor_member = nullptr;
  std::vector<Declare> waiting_extensions;

  bool on_global_object = false;
  bool is_array_iterable = false;
  std::optional<IndexedProperties> indexed;
  std::optional<NamedProperties> named;
  PairGetter pair_getter;
  Taker serializer;
  Taker transferrer;

  // Undefined until the interface is first used.
  Value prototype;
  Value constructor;
};

}  // namespace script
