#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer_proc/web/messaging/message_pipe.h"

namespace web {

// A message in the form in which it goes from one process to another. A buffer that is transferred
// is copied after all.
class WireMessage : public script::Serialized::Foreign {
 public:
  // Throws a DataCloneError, or whatever a getter throws.
  static std::string Encode(const script::Value& value);
  // Uses `message` up. It needs an engine, unless the message came from another process. One that
  // cannot be encoded will be a `messageerror`.
  static std::shared_ptr<WireMessage> From(const script::Serialized& message);

  explicit WireMessage(std::string data) : bytes(std::move(data)) {}
  script::Serialized::Result Deserialize() override;

  std::string bytes;
  std::vector<PipeEnd> ports;
};

}  // namespace web
