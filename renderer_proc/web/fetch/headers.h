#pragma once

#include <optional>
#include <vector>

#include "net/header_list.h"
#include "script/object.h"

namespace web {

// https://fetch.spec.whatwg.org/#headers-class
class Headers : public script::Object {
 public:
  static const script::Interface<Headers> kInterface;

  // What script may change. A forbidden header is dropped in silence.
  enum class Guard { kNone, kRequest, kRequestNoCors, kResponse, kImmutable };

  explicit Headers(Guard guard, net::HeaderList list = {})
      : guard_(guard), list_(std::move(list)) {}

  const net::HeaderList& list() const { return list_; }
  Headers& Clone() const { return script::New<Headers>(guard_, list_); }

  // These check as they do for script.
  void Append(const std::string& name, std::string_view value);
  void Fill(const script::Value& init);

 private:
  static void Declare(script::Members& members);
  // Throws for what is malformed.
  bool MayWrite(const std::string& name, std::string_view value) const;
  net::HeaderList& Edit();
  const std::vector<net::Header>& Sorted();

  Guard guard_;
  net::HeaderList list_;
  std::optional<std::vector<net::Header>> sorted_;
};

}  // namespace web
