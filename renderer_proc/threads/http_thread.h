#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/process.h"
#include "net/message.h"
#include "renderer_proc/loop/inbox.h"

namespace threads {

// The error of a load that was under way when the network process died.
constexpr const char* kNetworkLost = "the network process has gone";

// The renderer's `http` thread. It sends requests to the network process, and turns what comes back
// into tasks for the event loop that asked. Its methods may be called from any thread.
class HttpThread {
 public:
  enum class LoadId : uint64_t {};

  struct Uploaded {
    uint64_t bytes = 0;
  };
  // A head, chunks of the body and an end. A load that fails may end at any point.
  using Event = std::variant<Uploaded, net::ResponseHead, std::string, net::LoadEnd>;

  struct WholeResponse {
    net::ResponseHead head;
    std::string body;
    net::LoadEnd end;
  };

  explicit HttpThread(base::Process& process);
  ~HttpThread();

  // Each event becomes a networking task that calls `handle`, which is copied on this thread and
  // so must hold no script value. The body stops coming unless the reader calls Consume.
  LoadId Stream(net::Request request, base::TimePoint not_before,
                std::shared_ptr<loop::Inbox> inbox, std::function<void(Event)> handle);
  void Consume(LoadId id, size_t bytes);

  // Gathers the response here, and then calls `done` on this thread.
  LoadId LoadWhole(net::Request request, base::TimePoint not_before,
                   std::function<void(WholeResponse)> done);

  // What arrives for a load is held back until its `not_before`, or until this is called.
  void Hurry(std::vector<LoadId> ids);

  // Tasks that were already queued still run.
  void Cancel(LoadId id);

  // What blob: URLs stand for. A page and its workers share them.
  struct BlobContents {
    std::string type;
    std::shared_ptr<const std::string> bytes;
  };
  void AddBlobUrl(const std::string& url, BlobContents contents);
  void RemoveBlobUrl(const std::string& url);

 private:
  class Connection;
  class Holds;
  using Listener = std::function<void(LoadId, Event)>;

  LoadId Start(net::Request request, base::TimePoint not_before, Listener listener);
  std::optional<BlobContents> FindBlob(const net::Url& url);

  base::TaskRunner& runner_;
  std::unique_ptr<Connection> connection_;
  std::unique_ptr<Holds> holds_;
  std::atomic<uint64_t> last_id_ = 0;
  std::mutex blobs_mutex_;
  std::map<std::string, BlobContents> blobs_;
};

// The response to a data: or blob: URL, which needs no network.
std::vector<HttpThread::Event> RespondLocally(
    const net::Request& request, const std::optional<HttpThread::BlobContents>& blob = {});

// "/a.json?x", or the start of a data: URL: how a task's name mentions a load.
std::string ShortName(const net::Url& url);

}  // namespace threads
