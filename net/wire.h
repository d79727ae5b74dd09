#pragma once

#include <optional>

#include "net/message.h"

namespace proto {
class StartLoad;
class ResponseHead;
class LoadEnd;
}  // namespace proto

// Between the plain values and the messages of proto/network.proto. A request's body is left out,
// because it travels in chunks.
namespace net {

void ToWire(const Request& request, proto::StartLoad& message);
void ToWire(const ResponseHead& head, proto::ResponseHead& message);
void ToWire(const LoadEnd& end, proto::LoadEnd& message);

// A renderer is not trusted: this gives nothing for a request that no page could have made.
std::optional<Request> FromWire(const proto::StartLoad& message);
ResponseHead FromWire(const proto::ResponseHead& message);
LoadEnd FromWire(const proto::LoadEnd& message);

}  // namespace net
