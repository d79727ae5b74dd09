// An XMLHttpRequest from send() to its last event. The rest is in xhr_bindings.cc.
#include "renderer_proc/web/fetch/xml_http_request.h"

#include "base/strings.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/body.h"
#include "renderer_proc/web/file/progress_event.h"

namespace web {
namespace {

using script::Value;

// The standard's pause between two progress events.
constexpr std::chrono::milliseconds kProgressInterval(50);

base::TimePoint Now() { return GlobalScope::Current().clock().Now(); }

void CancelTask(std::optional<loop::TaskId>& id) {
  if (id) GlobalScope::Current().loop().CancelTask(*std::exchange(id, std::nullopt));
}

}  // namespace

void XmlHttpRequest::Send(const std::optional<Value>& body) {
  RequireUnsent();
  if (body && !body->is_null() && request_.method != "GET" && request_.method != "HEAD")
    SetBody(*body);
  request_.credentials =
      with_credentials_ ? net::CredentialsMode::kInclude : net::CredentialsMode::kSameOrigin;
  reports_upload_ = !is_synchronous_ && upload_ && upload_->HasAnyListener();
  request_.force_preflight = reports_upload_ && request_.body;
  is_sent_ = true;
  sent_at_ = Now();
  if (is_synchronous_) return SendAndWait();

  const uint64_t generation = generation_;
  FireProgress(*this, "loadstart", 0, std::nullopt);
  if (generation == generation_ && reports_upload_ && request_.body) {
    FireProgress(*upload_, "loadstart", 0, request_.body->size());
  }
  if (generation != generation_) return;
  load_ = std::make_unique<Load>(GlobalScope::Current(), request_, "xmlhttprequest");
  load_->Stream(*this);
  StartTimeout();
}

void XmlHttpRequest::SetBody(const Value& body) {
  const ExtractedBody extracted = ExtractedBody::From(body);
  request_.body = extracted.bytes;
  if (!extracted.content_type.empty())
    request_.headers.SetIfMissing("Content-Type", extracted.content_type);
}

void XmlHttpRequest::SendAndWait() {
  request_.priority = net::Priority::kHighest;
  std::optional<WholeResponse> whole =
      Load(GlobalScope::Current(), request_, "xmlhttprequest")
          .Wait(timeout_.count() > 0 ? sent_at_ + timeout_ : base::kNever);
  if (!whole || !whole->end.error.empty()) {
    state_ = State::kDone;
    is_sent_ = false;
    throw script::DomException(whole ? "NetworkError" : "TimeoutError",
                               base::StrCat("Failed to load '", request_.url.href(), "'."));
  }
  response_ = XhrResponse(std::move(whole->head), override_type_);
  response_.Append(whole->body);
  OnEnd(whole->end);
}

void XmlHttpRequest::QueueTask(std::optional<loop::TaskId>& id, base::TimePoint due,
                               const char* name, std::function<void(XmlHttpRequest&)> steps) {
  auto run = [self = script::Root(*this), &id, steps = std::move(steps)] {
    id.reset();
    steps(*self);
  };
  id = GlobalScope::Current().loop().QueueTaskAt(
      due, {loop::QueueOf(loop::TaskSource::kNetworking), name, std::move(run)});
}

void XmlHttpRequest::StartTimeout() {
  CancelTask(timeout_task_);
  if (!load_ || timeout_.count() == 0) return;
  QueueTask(timeout_task_, sent_at_ + timeout_, "XMLHttpRequest timeout",
            [](XmlHttpRequest& self) { self.Fail("timeout"); });
}

void XmlHttpRequest::OnUploaded(uint64_t bytes_so_far) {
  if (!reports_upload_) return;
  const size_t total = request_.body->size();
  const bool is_complete = bytes_so_far == total;
  if (!is_complete && Now() < last_progress_.value_or(sent_at_) + kProgressInterval) return;
  reports_upload_ = !is_complete;
  last_progress_ = Now();
  FireProgress(*upload_, "progress", bytes_so_far, total);
  if (!is_complete) return;
  FireProgress(*upload_, "load", total, total);
  FireProgress(*upload_, "loadend", total, total);
}

void XmlHttpRequest::OnHead(net::ResponseHead head) {
  response_ = XhrResponse(std::move(head), override_type_);
  ChangeState(State::kHeadersReceived);
}

void XmlHttpRequest::OnChunk(std::string bytes) {
  load_->Consume(bytes.size());
  response_.Append(bytes);
  SetOwnedBytes(response_.size());
  if (progress_task_) return;
  if (state_ != State::kLoading || Now() >= *last_progress_ + kProgressInterval) {
    ReportProgress();
    return;
  }
  QueueTask(progress_task_, *last_progress_ + kProgressInterval, "XMLHttpRequest progress",
            [](XmlHttpRequest& self) { self.ReportProgress(); });
}

bool XmlHttpRequest::ReportProgress() {
  const uint64_t generation = generation_;
  last_progress_ = Now();
  if (state_ != State::kDone && !ChangeState(State::kLoading)) return false;
  FireProgress(*this, "progress", response_.size(), response_.expected_size());
  return generation == generation_;
}

void XmlHttpRequest::OnEnd(const net::LoadEnd& end) {
  if (!end.error.empty()) return Fail("error");
  const bool owes_progress = progress_task_.has_value();
  StopLoad();
  // Chromium: a progress event that was held back comes when the state is already "done".
  state_ = State::kDone;
  if (owes_progress && !ReportProgress()) return;
  const size_t size = response_.size();
  const std::optional<size_t> total = response_.expected_size();
  if (!ChangeState(State::kDone)) return;
  FireProgress(*this, "load", size, total);
  FireProgress(*this, "loadend", size, total);
}

void XmlHttpRequest::Abort() {
  if (is_sent_) Fail("abort");
  if (state_ != State::kDone) return;
  StopLoad();
  state_ = State::kUnsent;
  response_ = {};
  response_object_ = {};
}

// The standard's "request error steps".
void XmlHttpRequest::Fail(const char* event) {
  StopLoad();
  response_ = {};
  response_object_ = Value::Null();
  const bool reports_upload = std::exchange(reports_upload_, false);
  ChangeState(State::kDone);
  for (EventTarget* target :
       {reports_upload ? upload_ : nullptr, static_cast<XhrEventTarget*>(this)}) {
    if (!target) continue;
    FireProgress(*target, event, 0, std::nullopt);
    FireProgress(*target, "loadend", 0, std::nullopt);
  }
}

void XmlHttpRequest::StopLoad() {
  ++generation_;
  load_.reset();
  is_sent_ = false;
  last_progress_.reset();
  CancelTask(timeout_task_);
  CancelTask(progress_task_);
}

bool XmlHttpRequest::ChangeState(State state) {
  const uint64_t generation = generation_;
  state_ = state;
  Fire("readystatechange");
  return generation == generation_;
}

void XmlHttpRequest::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(upload_, response_object_);
}

}  // namespace web
