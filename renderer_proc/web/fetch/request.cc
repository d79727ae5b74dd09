#include "renderer_proc/web/fetch/request.h"

#include <array>

#include "net/safelists.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/fetch/load.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Dictionary;
using script::TypeError;
using script::Value;
template <size_t kCount>
using Names = std::array<std::string_view, kCount>;

// In the order of the enums.
constexpr Names<6> kCacheModes = {"default",  "no-store",    "reload",
                                  "no-cache", "force-cache", "only-if-cached"};
constexpr Names<3> kCredentialsModes = {"same-origin", "omit", "include"};
constexpr Names<4> kModes = {"cors", "no-cors", "same-origin", "navigate"};
constexpr Names<3> kRedirectModes = {"follow", "error", "manual"};

template <typename Enum>
void ReadEnum(const Dictionary& init, const char* member, std::span<const std::string_view> names,
              const char* type, Enum& field) {
  std::string text;
  if (init.Read(member, text)) field = static_cast<Enum>(script::ParseEnum(text, names, type));
}

template <typename Enum>
void DeclareEnum(script::Members& members, const char* name,
                 std::span<const std::string_view> names, Enum net::Request::*field) {
  members.Attribute(
      name, [=](Request& self) { return names[static_cast<size_t>(self.request().*field)]; });
}

net::Url ParseUrl(const std::string& text) {
  std::optional<net::Url> url = ResolveUrl(GlobalScope::Current(), text);
  if (!url) throw TypeError("Failed to parse URL from " + text);
  if (url->HasCredentials()) {
    throw TypeError("Request cannot be constructed from a URL that includes credentials: " + text);
  }
  return std::move(*url);
}

void ReadMethod(const Dictionary& init, net::Request& request) {
  ByteString method;
  if (!init.Read("method", method)) return;
  if (!net::IsToken(method.bytes))
    throw TypeError("'" + method.bytes + "' is not a valid HTTP method.");
  if (net::IsForbiddenMethod(method.bytes))
    throw TypeError("'" + method.bytes + "' HTTP method is unsupported.");
  request.method = net::NormalizeMethod(method.bytes);
}

void ReadOptions(const Dictionary& init, net::Request& request) {
  ReadEnum(init, "cache", kCacheModes, "RequestCache", request.cache);
  ReadEnum(init, "credentials", kCredentialsModes, "RequestCredentials", request.credentials);
  ReadMethod(init, request);
  ReadEnum(init, "mode", kModes, "RequestMode", request.mode);
  // Chromium: a fetch has high priority unless it asks for less.
  bool is_high = request.priority == net::Priority::kHigh;
  ReadEnum(init, "priority", Names<3>{"low", "high", "auto"}, "FetchPriority", is_high);
  request.priority = is_high ? net::Priority::kHigh : net::Priority::kLow;
  ReadEnum(init, "redirect", kRedirectModes, "RequestRedirect", request.redirect);

  if (request.mode == net::RequestMode::kNavigate) {
    throw TypeError(
        "Cannot construct a Request with a RequestInit whose mode member is set as 'navigate'.");
  }
  if (request.cache == net::CacheMode::kOnlyIfCached &&
      request.mode != net::RequestMode::kSameOrigin) {
    throw TypeError("'only-if-cached' can be set only with 'same-origin' mode");
  }
  if (request.mode == net::RequestMode::kNoCors && !net::IsCorsSafelistedMethod(request.method)) {
    throw TypeError("'" + request.method + "' is unsupported in no-cors mode.");
  }
}

}  // namespace

Request& Request::Create(const Value& input, const Dictionary& init) {
  auto* other = script::Cast<Request>(input);
  net::Request request =
      other ? other->request_ : net::Request{.url = ParseUrl(input.As<std::string>())};
  ReadOptions(init, request);
  AbortSignal* signal = other ? other->followed_signal_ : nullptr;
  init.Read("signal", signal);

  const bool no_cors = request.mode == net::RequestMode::kNoCors;
  auto& headers =
      script::New<Headers>(no_cors ? Headers::Guard::kRequestNoCors : Headers::Guard::kRequest);
  if (const Value given = init.Get("headers"); !given.is_undefined()) {
    headers.Fill(given);
  } else if (other) {
    for (const auto& [name, value] : other->headers().list()) headers.Append(name, value);
  }
  auto& result = script::New<Request>(std::move(request), headers, signal);
  result.InitializeBody(other, init);
  return result;
}

void Request::InitializeBody(Request* input, const Dictionary& init) {
  const Value given = init.Get("body");
  if (given.is_nullish() && !(input && input->has_body())) return;
  if (request_.method == "GET" || request_.method == "HEAD") {
    throw TypeError("Request with GET/HEAD method cannot have body.");
  }
  if (given.is_nullish()) {
    if (input->body_used() || input->body_locked()) {
      throw TypeError(
          "Cannot construct a Request with a Request object that has already been used.");
    }
    return MoveBodyFrom(*input);
  }
  if (script::Cast<ReadableStream>(given) && init.Get("duplex").is_undefined()) {
    throw TypeError("The `duplex` member must be specified for a request with a streaming body");
  }
  SetBody(given);
}

AbortSignal& Request::signal() {
  if (signal_) return *signal_;
  signal_ = &script::New<AbortSignal>();
  if (followed_signal_) signal_->DependOn({followed_signal_});
  return *signal_;
}

Request& Request::Clone() {
  if (body_used() || body_locked()) throw TypeError("Request body is already used");
  auto& copy = script::New<Request>(request_, headers().Clone(), followed_signal_);
  copy.CloneBodyFrom(*this);
  return copy;
}

void Request::Trace(script::Tracer& tracer) const {
  Message::Trace(tracer);
  tracer.Visit(followed_signal_, signal_);
}

void Request::Declare(script::Members& members) {
  members.Constructor(Create);
  members.Attribute("method", [](Request& self) { return self.request_.method; });
  members.Attribute("url", [](Request& self) { return self.request_.url.href(); });
  members.Attribute("headers", [](Request& self) { return &self.headers(); });
  members.Attribute("destination", [](Request&) { return ""; });
  DeclareEnum(members, "mode", kModes, &net::Request::mode);
  DeclareEnum(members, "credentials", kCredentialsModes, &net::Request::credentials);
  DeclareEnum(members, "cache", kCacheModes, &net::Request::cache);
  DeclareEnum(members, "redirect", kRedirectModes, &net::Request::redirect);
  members.Attribute("signal", &Request::signal);
  members.Attribute("duplex", [](Request&) { return "half"; });
  members.Method("clone", &Request::Clone);
  DeclareBody<Request>(members);
}

const script::Interface<Request> Request::kInterface("Request", nullptr, Declare);

}  // namespace web
