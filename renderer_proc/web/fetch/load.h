#pragma once

#include <memory>
#include <string>

#include "base/activity.h"
#include "net/message.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/web/fetch/resource_timing.h"

namespace web {

class GlobalScope;

using WholeResponse = threads::HttpThread::WholeResponse;

// One load of a page or worker, on its own thread. It keeps the run alive, and reports its timing
// and any failure. Destroying it cancels it.
class Load {
 public:
  // Each call is a networking task, in which the client may destroy the load.
  class Client {
   public:
    virtual ~Client() = default;
    virtual void OnUploaded(uint64_t /*bytes_so_far*/) {}
    virtual void OnHead(net::ResponseHead head) = 0;
    virtual void OnChunk(std::string bytes) = 0;
    virtual void OnEnd(const net::LoadEnd& end) = 0;
  };

  // `initiator_type` is Resource Timing's.
  Load(GlobalScope& scope, net::Request request, std::string initiator_type);
  Load(const Load&) = delete;
  Load& operator=(const Load&) = delete;
  ~Load();

  // Call one of these three, once.
  void Stream(Client& client);
  void GetWhole(absl::AnyInvocable<void(WholeResponse)> done);
  // Blocks the thread. Gives nothing if `deadline` comes first.
  std::optional<WholeResponse> Wait(base::TimePoint deadline = base::kNever);

  // Flow control for Stream: the client has dealt with this many more bytes.
  void Consume(size_t bytes);
  // A load that nobody is waiting for, such as an unread body's, lets the run end.
  void SetAwaited(bool awaited);

 private:
  base::TimePoint NotBefore() const;
  void DidStart(threads::HttpThread::LoadId id);
  void Handle(threads::HttpThread::Event event);
  void NoteHead(const net::ResponseHead& head);
  void Finish(const net::LoadEnd& end);

  GlobalScope& scope_;
  threads::HttpThread& http_;
  net::Request request_;
  ResourceTiming timing_;
  std::optional<threads::HttpThread::LoadId> id_;  // While it is under way.
  base::KeepAlive keep_alive_;
  Client* client_ = nullptr;
  absl::AnyInvocable<void(WholeResponse)> done_;
  // Queued tasks find the load through this, if it is still there.
  std::shared_ptr<Load*> self_ = std::make_shared<Load*>(this);
};

// Load::GetWhole, for a load that nobody will cancel.
void LoadWhole(GlobalScope& scope, net::Request request, std::string initiator_type,
               absl::AnyInvocable<void(WholeResponse)> done);

// The global's own address, and `text` resolved against its base URL.
net::Url UrlOf(const GlobalScope& scope);
std::optional<net::Url> ResolveUrl(const GlobalScope& scope, std::string_view text);

}  // namespace web
