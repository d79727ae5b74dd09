#pragma once

#include <optional>
#include <string>

#include "absl/functional/any_invocable.h"
#include "net/message.h"

// Loads a document, script, style sheet or image whole.
namespace web {

class GlobalScope;

struct ResourceRequest {
  net::Url url;
  net::Destination destination = net::Destination::kEmpty;
  // By default, Chromium's for the destination. It gives async and deferred scripts kLow.
  std::optional<net::Priority> priority;
  // Resource Timing's: "script", "link", "img", "css".
  std::string initiator_type;
};

struct Resource {
  // It came with a status of 2xx, and a MIME type that its destination allows.
  bool ok() const { return Failure().empty(); }
  // Otherwise, why not: one line for the console, which names the URL.
  std::string Failure() const;

  // The body as UTF-8. A byte order mark, the response's charset or `fallback` says what it is in.
  std::string Text(std::string_view fallback = "utf-8") const;

  std::string error;  // Why there is no response at all.
  int status = 0;
  net::Url url;           // After redirects.
  std::string mime_type;  // "text/css"
  std::string charset;
  std::string body;
  net::Destination destination = net::Destination::kEmpty;
  // From another origin that did not allow it: the page may use it, but script may not look inside.
  bool is_opaque = false;
};

// `done` is called in a networking task, never inline. It is not traced, so it must hold a Root to
// any object that it needs. The load keeps the run alive.
void LoadResource(GlobalScope& scope, ResourceRequest request,
                  absl::AnyInvocable<void(Resource)> done);

// For importScripts. Throws script::Terminated if the thread is stopped meanwhile.
Resource LoadResourceBlocking(GlobalScope& scope, ResourceRequest request);

}  // namespace web
