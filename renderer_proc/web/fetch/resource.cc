#include "renderer_proc/web/fetch/resource.h"

#include "base/strings.h"
#include "net/mime_type.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/encoding/decode.h"
#include "renderer_proc/web/fetch/load.h"

namespace web {
namespace {

using net::Destination;

net::Request MakeRequest(const ResourceRequest& wanted) {
  net::Request request = {.url = wanted.url,
                          .destination = wanted.destination,
                          .mode = net::RequestMode::kNoCors,
                          .credentials = net::CredentialsMode::kInclude};
  switch (wanted.destination) {
    case Destination::kDocument:
      request.mode = net::RequestMode::kNavigate;
      [[fallthrough]];
    case Destination::kStyle:
      request.priority = net::Priority::kHighest;
      break;
    case Destination::kImage:
      request.priority = net::Priority::kLow;
      break;
    case Destination::kWorker:
      request.mode = net::RequestMode::kSameOrigin;
      break;
    case Destination::kEmpty:
    case Destination::kFont:
    case Destination::kModule:
      request.mode = net::RequestMode::kCors;
      request.credentials = net::CredentialsMode::kSameOrigin;
      break;
    case Destination::kScript:
      break;
  }
  request.priority = wanted.priority.value_or(request.priority);
  return request;
}

std::string InitiatorType(const ResourceRequest& request) {
  if (request.destination == Destination::kDocument) return "navigation";
  return request.initiator_type.empty() ? "other" : request.initiator_type;
}

Resource MakeResource(const ResourceRequest& request, WholeResponse whole) {
  const net::MimeType type = net::MimeType::Of(whole.head.headers).value_or(net::MimeType());
  return {.error = whole.end.error,
          .status = whole.end.error.empty() ? whole.head.status : 0,
          .url = whole.head.url.value_or(request.url),
          .mime_type = type.essence,
          .charset = type.parameters.Get("charset").value_or(""),
          .body = std::move(whole.body),
          .destination = request.destination,
          .is_opaque = whole.head.type == net::ResponseType::kOpaque};
}

bool AllowsType(Destination destination, const std::string& type) {
  switch (destination) {
    case Destination::kModule:
      return net::IsJavaScriptMimeType(type) || type == "application/json";
    case Destination::kScript:
    case Destination::kWorker:
      return !type.starts_with("image/") && !type.starts_with("audio/") &&
             !type.starts_with("video/") && type != "text/csv";
    case Destination::kStyle:
      return type == "text/css" || type.empty();
    default:
      return true;
  }
}

}  // namespace

std::string Resource::Failure() const {
  std::string cause = error;
  if (cause.empty() && (status < 200 || status > 299)) {
    cause = base::Trim(base::StrCat(status, " ", net::ReasonPhrase(status)));
  }
  if (cause.empty() && !AllowsType(destination, mime_type)) {
    cause = base::StrCat("its MIME type is \"", mime_type, "\"");
  }
  if (cause.empty()) return "";
  return base::StrCat("Failed to load ", url.IsHttp() ? url.href() : threads::ShortName(url), ": ",
                      cause);
}

std::string Resource::Text(std::string_view fallback) const {
  if (destination == Destination::kModule || destination == Destination::kWorker) {
    return DecodeUtf8(body);
  }
  return DecodeText(body, FindEncoding(charset).value_or(fallback));
}

void LoadResource(GlobalScope& scope, ResourceRequest request,
                  absl::AnyInvocable<void(Resource)> done) {
  LoadWhole(scope, MakeRequest(request), InitiatorType(request),
            [request, done = std::move(done)](WholeResponse whole) mutable {
              done(MakeResource(request, std::move(whole)));
            });
}

Resource LoadResourceBlocking(GlobalScope& scope, ResourceRequest request) {
  return MakeResource(request, *Load(scope, MakeRequest(request), InitiatorType(request)).Wait());
}

}  // namespace web
