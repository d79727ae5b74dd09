#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer_proc/loop/event_loop.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/events/event_target.h"
#include "renderer_proc/web/fetch/load.h"
#include "renderer_proc/web/fetch/xhr_response.h"

namespace web {

// Has the progress events' handlers, for a request and for its upload.
class XhrEventTarget : public EventTarget {
 public:
  static const script::Interface<XhrEventTarget> kInterface;
  static const script::Interface<XhrEventTarget> kUploadInterface;
};

// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
class XmlHttpRequest : public XhrEventTarget, Load::Client {
 public:
  static const script::Interface<XmlHttpRequest> kInterface;

  bool HasPendingActivity() const override { return load_ != nullptr; }
  void Trace(script::Tracer& tracer) const override;

 private:
  enum class State { kUnsent, kOpened, kHeadersReceived, kLoading, kDone };
  using OptionalText = const std::optional<script::Nullable<std::string>>&;

  static void Declare(script::Members& members);
  static void DeclareRequest(script::Members& members);
  static void DeclareResponse(script::Members& members);

  // What script calls.
  void Open(const ByteString& method, const std::string& url,
            const std::optional<script::Value>& async, OptionalText username,
            OptionalText password);
  void SetRequestHeader(const ByteString& name, const ByteString& given);
  void SetTimeout(uint32_t milliseconds);
  void SetResponseType(const std::string& name);
  void Send(const std::optional<script::Value>& body);
  void Abort();
  script::Value Response();
  script::Value ResponseText();
  script::Value ResponseXml();
  void RequireUnsent() const;
  void RequireNoBodyYet(std::string_view message) const;

  void SetBody(const script::Value& body);
  void SendAndWait();
  void StartTimeout();

  void OnUploaded(uint64_t bytes_so_far) override;
  void OnHead(net::ResponseHead head) override;
  void OnChunk(std::string bytes) override;
  void OnEnd(const net::LoadEnd& end) override;

  // A listener may call open() or abort(). These return false if one did.
  bool ChangeState(State state);
  bool ReportProgress();
  void Fail(const char* event);
  void StopLoad();
  void QueueTask(std::optional<loop::TaskId>& id, base::TimePoint due, const char* name,
                 std::function<void(XmlHttpRequest&)> steps);

  State state_ = State::kUnsent;
  uint64_t generation_ = 0;  // Changes whenever a request is given up.
  net::Request request_;
  bool is_synchronous_ = false;
  bool is_sent_ = false;
  bool with_credentials_ = false;
  XhrEventTarget* upload_ = nullptr;
  bool reports_upload_ = false;
  std::unique_ptr<Load> load_;

  std::chrono::milliseconds timeout_ = {};
  base::TimePoint sent_at_;
  std::optional<loop::TaskId> timeout_task_;
  std::optional<base::TimePoint> last_progress_;
  std::optional<loop::TaskId> progress_task_;

  XhrResponse::Type response_type_ = XhrResponse::Type::kDefault;
  std::optional<net::MimeType> override_type_;
  XhrResponse response_;
  script::Traced response_object_;
};

}  // namespace web
