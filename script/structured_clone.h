#pragma once

#include <memory>
#include <span>
#include <vector>

#include "script/object.h"

namespace script {

// HTML, "Safe passing of structured data": a copy of a value that belongs to no engine, and so may
// go to any thread.
class Serialized {
 public:
  // Detaches what is in `transfer`. Throws a DataCloneError, or whatever a getter throws.
  explicit Serialized(const Value& value, std::span<const Value> transfer = {});

  struct Result {
    Value value;
    // Those transferred objects that are not buffers.
    std::vector<Root<Object>> transferred;
  };
  // Each call makes a new copy. If anything was transferred, there may be only one.
  Result Deserialize() const;

  struct Contents;

 private:
  // A number, a boolean, null or undefined needs no more than its bits.
  Raw bits_ = {};
  std::shared_ptr<Contents> contents_;
};

}  // namespace script
