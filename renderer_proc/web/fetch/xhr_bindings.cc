// How script sets up an XMLHttpRequest and reads its response.
#include <algorithm>
#include <array>

#include "base/strings.h"
#include "net/safelists.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/xml_http_request.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::DomException;
using script::Value;
using Type = XhrResponse::Type;

// In the order of XhrResponse::Type.
constexpr auto kTypeNames =
    std::to_array<std::string_view>({"", "text", "arraybuffer", "blob", "json", "document"});

bool IsText(Type type) { return type == Type::kDefault || type == Type::kText; }

// A page must not make blocking its main thread any more attractive. A worker may block.
void ForbidInPage(std::string_view message) {
  if (std::string_view(GlobalScope::Current().interface().name) != "Window") return;
  throw DomException("InvalidAccessError", message);
}

script::Exception WrongResponseType(std::string_view wanted, XhrResponse::Type actual) {
  return script::DomException(
      "InvalidStateError",
      base::StrCat("The value is only accessible if the object's 'responseType' is '' or '", wanted,
                   "' (was '", kTypeNames[static_cast<size_t>(actual)], "')."));
}

}  // namespace

void XmlHttpRequest::Open(const ByteString& method, const std::string& url,
                          const std::optional<Value>& async, OptionalText username,
                          OptionalText password) {
  const bool is_synchronous = script::CurrentArgumentCount() > 2 && !(async && async->As<bool>());
  if (!net::IsToken(method.bytes)) {
    throw DomException("SyntaxError", "'" + method.bytes + "' is not a valid HTTP method.");
  }
  if (net::IsForbiddenMethod(method.bytes)) {
    throw DomException("SecurityError", "'" + method.bytes + "' HTTP method is unsupported.");
  }
  std::optional<net::Url> parsed = ResolveUrl(GlobalScope::Current(), url);
  if (!parsed) throw DomException("SyntaxError", "Invalid URL");
  if (username && *username) parsed->SetUsername(**username);
  if (password && *password) parsed->SetPassword(**password);
  if (is_synchronous && response_type_ != Type::kDefault) {
    ForbidInPage("Synchronous requests from a document must not set a response type.");
  }
  if (is_synchronous && timeout_.count() > 0)
    ForbidInPage("Synchronous requests must not set a timeout.");

  StopLoad();
  request_ = {.method = net::NormalizeMethod(method.bytes), .url = std::move(*parsed)};
  is_synchronous_ = is_synchronous;
  response_ = {};
  response_object_ = {};
  if (state_ != State::kOpened) ChangeState(State::kOpened);
}

void XmlHttpRequest::RequireUnsent() const {
  if (state_ == State::kOpened && !is_sent_) return;
  throw DomException("InvalidStateError", "The object's state must be OPENED.");
}

void XmlHttpRequest::RequireNoBodyYet(std::string_view message) const {
  if (state_ >= State::kLoading) throw DomException("InvalidStateError", message);
}

void XmlHttpRequest::SetRequestHeader(const ByteString& name, const ByteString& given) {
  RequireUnsent();
  const std::string_view value = base::Trim(given.bytes, net::kHttpWhitespace);
  if (!net::IsToken(name.bytes)) {
    throw DomException("SyntaxError",
                       "'" + name.bytes + "' is not a valid HTTP header field name.");
  }
  if (!net::IsHeaderValue(value)) {
    throw DomException("SyntaxError",
                       "'" + given.bytes + "' is not a valid HTTP header field value.");
  }
  if (net::IsForbiddenRequestHeader(name.bytes, value)) {
    return GlobalScope::Current().Warn("Refused to set unsafe header \"" + name.bytes + "\"");
  }
  request_.headers.Append(name.bytes, value);
}

void XmlHttpRequest::SetTimeout(uint32_t milliseconds) {
  if (is_synchronous_)
    ForbidInPage("Timeouts cannot be set for synchronous requests made from a document.");
  timeout_ = std::chrono::milliseconds(milliseconds);
  StartTimeout();
}

void XmlHttpRequest::SetResponseType(const std::string& name) {
  const auto* found = std::ranges::find(kTypeNames, name);
  if (found == kTypeNames.end()) return;
  RequireNoBodyYet("The response type cannot be set if the object's state is LOADING or DONE.");
  if (is_synchronous_) {
    ForbidInPage(
        "The response type cannot be changed for synchronous requests made from a document.");
  }
  response_type_ = static_cast<Type>(found - kTypeNames.begin());
}

Value XmlHttpRequest::ResponseText() {
  if (!IsText(response_type_)) throw WrongResponseType("text", response_type_);
  return Value::From(response_.Text(state_ == State::kDone));
}

Value XmlHttpRequest::ResponseXml() {
  if (response_type_ != Type::kDefault && response_type_ != Type::kDocument) {
    throw WrongResponseType("document", response_type_);
  }
  if (state_ != State::kDone) return Value::Null();
  if (response_object_.is_undefined()) response_object_ = response_.ToDocument(response_type_);
  return response_object_;
}

Value XmlHttpRequest::Response() {
  if (IsText(response_type_)) return ResponseText();
  if (state_ != State::kDone) return Value::Null();
  if (response_object_.is_undefined()) response_object_ = response_.ToObject(response_type_);
  return response_object_;
}

void XmlHttpRequest::DeclareRequest(script::Members& members) {
  using Self = XmlHttpRequest;
  members.Method("open", &Self::Open);
  members.Method("setRequestHeader", &Self::SetRequestHeader);
  members.Attribute(
      "timeout", [](Self& self) { return static_cast<double>(self.timeout_.count()); },
      &Self::SetTimeout);
  members.Attribute(
      "withCredentials", [](Self& self) { return self.with_credentials_; },
      [](Self& self, bool value) {
        if (self.state_ > State::kOpened || self.is_sent_) {
          throw DomException(
              "InvalidStateError",
              "The value may only be set if the object's state is UNSENT or OPENED.");
        }
        self.with_credentials_ = value;
      });
  members.Attribute("upload", [](Self& self) {
    if (!self.upload_) self.upload_ = &script::NewAs<XhrEventTarget>(kUploadInterface);
    return self.upload_;
  });
  members.Method("send", &Self::Send);
  members.Method("abort", &Self::Abort);
}

void XmlHttpRequest::DeclareResponse(script::Members& members) {
  using Self = XmlHttpRequest;
  members.Attribute("responseURL", [](Self& self) {
    const std::optional<net::Url>& url = self.response_.head().url;
    return url ? url->WithoutFragment().href() : "";
  });
  members.Attribute("status", [](Self& self) { return self.response_.head().status; });
  members.Attribute("statusText",
                    [](Self& self) { return ByteString{self.response_.head().status_text}; });
  members.Method("getResponseHeader", [](Self& self, const ByteString& name) {
    const std::optional<std::string> value = self.response_.head().headers.Get(name.bytes);
    return value ? std::optional(ByteString{*value}) : std::nullopt;
  });
  members.Method("getAllResponseHeaders",
                 [](Self& self) { return ByteString{self.response_.AllHeaders()}; });
  members.Method("overrideMimeType", [](Self& self, const std::string& type) {
    self.RequireNoBodyYet("MimeType cannot be overridden when the state is LOADING or DONE.");
    self.override_type_ =
        net::MimeType::Parse(type).value_or(net::MimeType{"application/octet-stream"});
  });
  members.Attribute(
      "responseType",
      [](Self& self) { return kTypeNames[static_cast<size_t>(self.response_type_)]; },
      &Self::SetResponseType);
  members.Attribute("response", &Self::Response);
  members.Attribute("responseText", &Self::ResponseText);
  if (GlobalScope::Current().Find<ResponseParser>())
    members.Attribute("responseXML", &Self::ResponseXml);
}

void XmlHttpRequest::Declare(script::Members& members) {
  members.Constructor<XmlHttpRequest>();
  int state = 0;
  for (const char* name : {"UNSENT", "OPENED", "HEADERS_RECEIVED", "LOADING", "DONE"}) {
    members.Constant(name, state++);
  }
  DeclareEventHandlers(members, {"readystatechange"});
  members.Attribute("readyState",
                    [](XmlHttpRequest& self) { return static_cast<int>(self.state_); });
  DeclareRequest(members);
  DeclareResponse(members);
}

const script::Interface<XhrEventTarget> XhrEventTarget::kInterface(
    "XMLHttpRequestEventTarget", &EventTarget::kInterface, [](script::Members& members) {
      DeclareEventHandlers(
          members, {"loadstart", "progress", "abort", "error", "load", "timeout", "loadend"});
    });
const script::Interface<XhrEventTarget> XhrEventTarget::kUploadInterface("XMLHttpRequestUpload",
                                                                         &kInterface);
const script::Interface<XmlHttpRequest> XmlHttpRequest::kInterface("XMLHttpRequest",
                                                                   &XhrEventTarget::kInterface,
                                                                   Declare);

}  // namespace web
