#include "net/wire.h"

#include <algorithm>
#include <array>

#include "net/safelists.h"
#include "proto/network.pb.h"

namespace net {
namespace {

using WireHeaders = google::protobuf::RepeatedPtrField<proto::Header>;

// The order of proto::LoadEnd::moments.
constexpr std::array kMoments = {&LoadTiming::redirect_start, &LoadTiming::redirect_end,
                                 &LoadTiming::fetch_start,    &LoadTiming::connect_start,
                                 &LoadTiming::connect_end,    &LoadTiming::request_start,
                                 &LoadTiming::response_start, &LoadTiming::response_end};

void WriteHeaders(const HeaderList& headers, WireHeaders& out) {
  for (const auto& [name, value] : headers) {
    proto::Header& header = *out.Add();
    header.set_name(name);
    header.set_value(value);
  }
}

HeaderList ReadHeaders(const WireHeaders& in) {
  HeaderList headers;
  for (const proto::Header& header : in) headers.Append(header.name(), header.value());
  return headers;
}

template <typename Enum>
bool ReadEnum(uint32_t number, Enum last, Enum& out) {
  if (number > static_cast<uint32_t>(last)) return false;
  out = static_cast<Enum>(number);
  return true;
}

bool ScriptMaySend(const Header& header) {
  return IsToken(header.name) && IsHeaderValue(header.value) &&
         !IsForbiddenRequestHeader(header.name, header.value);
}

}  // namespace

void ToWire(const Request& request, proto::StartLoad& message) {
  message.set_method(request.method);
  message.set_url(request.url.href());
  WriteHeaders(request.headers, *message.mutable_headers());
  if (request.body) message.set_body_size(request.body->size());
  if (request.client) message.set_client(request.client->WithoutFragment().href());
  message.set_destination(static_cast<uint32_t>(request.destination));
  message.set_priority(static_cast<uint32_t>(request.priority));
  message.set_mode(static_cast<uint32_t>(request.mode));
  message.set_credentials(static_cast<uint32_t>(request.credentials));
  message.set_cache(static_cast<uint32_t>(request.cache));
  message.set_redirect(static_cast<uint32_t>(request.redirect));
  message.set_force_preflight(request.force_preflight);
}

std::optional<Request> FromWire(const proto::StartLoad& message) {
  std::optional<Url> url = Url::Parse(message.url());
  if (!url) return std::nullopt;
  Request request = {.method = message.method(),
                     .url = std::move(*url),
                     .headers = ReadHeaders(message.headers()),
                     .client = Url::Parse(message.client()),
                     .force_preflight = message.force_preflight()};
  const bool valid =
      ReadEnum(message.destination(), Destination::kWorker, request.destination) &&
      ReadEnum(message.priority(), Priority::kHighest, request.priority) &&
      ReadEnum(message.mode(), RequestMode::kNavigate, request.mode) &&
      ReadEnum(message.credentials(), CredentialsMode::kInclude, request.credentials) &&
      ReadEnum(message.cache(), CacheMode::kOnlyIfCached, request.cache) &&
      ReadEnum(message.redirect(), RedirectMode::kManual, request.redirect) &&
      request.client.has_value() != message.client().empty() && IsToken(request.method) &&
      !IsForbiddenMethod(request.method) && std::ranges::all_of(request.headers, ScriptMaySend);
  return valid ? std::optional(std::move(request)) : std::nullopt;
}

void ToWire(const ResponseHead& head, proto::ResponseHead& message) {
  message.set_status(head.status);
  message.set_status_text(head.status_text);
  WriteHeaders(head.headers, *message.mutable_headers());
  message.set_type(static_cast<uint32_t>(head.type));
  if (head.url) message.set_url(head.url->href());
  message.set_redirected(head.redirected);
}

ResponseHead FromWire(const proto::ResponseHead& message) {
  ResponseHead head = {.status = message.status(),
                       .status_text = message.status_text(),
                       .headers = ReadHeaders(message.headers()),
                       .url = Url::Parse(message.url()),
                       .redirected = message.redirected()};
  ReadEnum(message.type(), ResponseType::kError, head.type);
  return head;
}

void ToWire(const LoadEnd& end, proto::LoadEnd& message) {
  message.set_error(end.error);
  for (const auto moment : kMoments) message.add_moments(base::ToWire(end.timing.*moment));
  message.set_transfer_size(end.timing.transfer_size);
  message.set_encoded_size(end.timing.encoded_size);
  message.set_decoded_size(end.timing.decoded_size);
  message.set_protocol(end.timing.protocol);
  message.set_details_allowed(end.timing.details_allowed);
}

LoadEnd FromWire(const proto::LoadEnd& message) {
  LoadEnd end = {.error = message.error(),
                 .timing = {.transfer_size = message.transfer_size(),
                            .encoded_size = message.encoded_size(),
                            .decoded_size = message.decoded_size(),
                            .protocol = message.protocol(),
                            .details_allowed = message.details_allowed()}};
  for (int i = 0; i < std::min<int>(message.moments_size(), kMoments.size()); ++i) {
    end.timing.*kMoments[i] = base::FromWire(message.moments(i));
  }
  return end;
}

}  // namespace net
