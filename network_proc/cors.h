#pragma once

#include <optional>
#include <string>
#include <vector>

#include "net/message.h"

// The checks by which a server lets another origin use it:
// https://fetch.spec.whatwg.org/#http-cors-protocol Each gives the reason for a refusal, or
// nothing. `origin` is what the Origin header said.
namespace network {

using Refusal = std::optional<std::string>;

// May the origin read this response?
Refusal CheckCors(const net::Request& request, const std::string& origin,
                  const net::HeaderList& response_headers);

// Whether the request could do what a form could not, so that the server must be asked first.
bool NeedsPreflight(const net::Request& request);
net::Request MakePreflight(const net::Request& request);
// May the origin send this request, by the answer to a preflight?
Refusal CheckPreflight(const net::Request& request, const std::string& origin,
                       const net::ResponseHead& answer);
bool EarlierAnswerAllows(const net::Request& request, const std::string& origin,
                         const net::ResponseHead& answer);
// For how long that answer may be remembered.
base::Duration PreflightMaxAge(const net::ResponseHead& answer);

// Takes from the head what its type hides from script.
void FilterHead(const net::Request& request, net::ResponseHead& head);

}  // namespace network
