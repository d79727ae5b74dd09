#pragma once

#include <string>

#include "net/message.h"

// The Fetch standard's rules about the single requests of a fetch.
namespace network {

// Whether the URL names the port of another protocol, which a page must not be able to speak to.
bool HasBadPort(const net::Url& url);

// Adds the headers that are the browser's to send. `origin` is empty if none may be sent.
void AddBrowserHeaders(net::Request& request, const std::string& origin);

// Makes `request` the one that a redirect with this status to `location` asks for.
void ApplyRedirect(net::Request& request, int status, net::Url location);

}  // namespace network
