#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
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

  // A copy that has come from another process, in a form that its maker knows.
  class Foreign {
   public:
    virtual ~Foreign() = default;
    virtual Result Deserialize() = 0;
  };
  explicit Serialized(std::shared_ptr<Foreign> foreign) : foreign_(std::move(foreign)) {}
  const std::shared_ptr<Foreign>& foreign() const { return foreign_; }

  struct Contents;

 private:
  // A number, a boolean, null or undefined needs no more than its bits.
  Raw bits_ = {};
  std::shared_ptr<Contents> contents_;
  std::shared_ptr<Foreign> foreign_;
};

// A copy as bytes, for another process. `describe` turns an Object into plain values, or returns
// undefined if it cannot be copied. `revive` does the opposite, or returns null.
std::string WriteBytes(const Value& value, const std::function<Value(Object&)>& describe);
Value ReadBytes(std::string_view bytes, const std::function<Object*(const Value&)>& revive);

}  // namespace script
