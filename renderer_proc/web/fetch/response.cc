#include "renderer_proc/web/fetch/response.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/fetch/load.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

// In the order of net::ResponseType.
constexpr std::array kTypeNames = {"default", "basic", "cors", "opaque", "opaqueredirect", "error"};

Response& Construct(const Value& body, const script::Dictionary& init, const char* content_type) {
  const Value given_headers = init.Get("headers");
  uint16_t status = 200;
  init.Read("status", status);
  ByteString status_text;
  init.Read("statusText", status_text);
  if (status < 200 || status > 599) {
    throw script::RangeError(
        base::StrCat("The status provided (", status, ") is outside the range [200, 599]."));
  }
  if (std::ranges::any_of(status_text.bytes,
                          [](char c) { return absl::ascii_iscntrl(c) && c != '\t'; })) {
    throw script::TypeError("Invalid statusText");
  }
  auto& headers = script::New<Headers>(Headers::Guard::kResponse);
  if (!given_headers.is_undefined()) headers.Fill(given_headers);
  if (content_type && !headers.list().Has("Content-Type"))
    headers.Append("Content-Type", content_type);

  auto& response = script::New<Response>(net::ResponseHead{status, status_text.bytes}, headers);
  if (body.is_nullish()) return response;
  if (net::IsNullBodyStatus(status))
    throw script::TypeError("Response with null body status cannot have body");
  response.SetBody(body);
  return response;
}

Response& FromJson(const Value& data, const script::Dictionary& init) {
  const base::JsLane lane("JSON.stringify");
  const Value text = script::Global().Get("JSON").Get("stringify").Call(lane, {}, data);
  if (text.is_undefined()) throw script::TypeError("The data is not JSON serializable");
  return Construct(text, init, "application/json");
}

Response& Redirect(const std::string& text, std::optional<uint16_t> status) {
  const std::optional<net::Url> url = ResolveUrl(GlobalScope::Current(), text);
  if (!url) throw script::TypeError("Failed to parse URL from " + text);
  if (status && !net::IsRedirectStatus(*status)) throw script::RangeError("Invalid status code");
  return Response::FromHead(
      {.status = status.value_or(302), .headers = {{"Location", url->href()}}});
}

}  // namespace

Response& Response::FromHead(net::ResponseHead head) {
  auto& headers = script::New<Headers>(Headers::Guard::kImmutable, std::exchange(head.headers, {}));
  return script::New<Response>(std::move(head), headers);
}

Response& Response::Clone() {
  if (body_used() || body_locked()) throw script::TypeError("Response body is already used");
  auto& copy = script::New<Response>(head_, headers().Clone());
  copy.CloneBodyFrom(*this);
  return copy;
}

void Response::Declare(script::Members& members) {
  members.Constructor(
      [](const std::optional<Value>& body, const script::Dictionary& init) -> Response& {
        return Construct(body.value_or(Value()), init, nullptr);
      });
  members.Static("error",
                 [] { return &FromHead({.status = 0, .type = net::ResponseType::kError}); });
  members.Static("json", FromJson);
  members.Static("redirect", Redirect);
  members.Attribute(
      "type", [](Response& self) { return kTypeNames[static_cast<size_t>(self.head_.type)]; });
  members.Attribute("url", [](Response& self) {
    return self.head_.url ? self.head_.url->WithoutFragment().href() : "";
  });
  members.Attribute("redirected", [](Response& self) { return self.head_.redirected; });
  members.Attribute("status", [](Response& self) { return self.head_.status; });
  members.Attribute("ok", [](Response& self) { return self.head_.ok(); });
  members.Attribute("statusText",
                    [](Response& self) { return ByteString{self.head_.status_text}; });
  members.Attribute("headers", [](Response& self) { return &self.headers(); });
  members.Method("clone", &Response::Clone);
  DeclareBody<Response>(members);
}

const script::Interface<Response> Response::kInterface("Response", nullptr, Declare);

}  // namespace web
