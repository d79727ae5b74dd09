#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"
#include "network_proc/layer.h"
#include "network_proc/timeline.h"

namespace network {

// A response that is known in advance: from a file, a route or the cache.
struct Reply {
  struct Piece {
    base::Duration delay;  // Since the piece before.
    size_t size = 0;
    // Gives the next `count` bytes, or fewer if they cannot be read.
    absl::AnyInvocable<std::string(size_t count)> read;
  };

  static Reply WithStatus(int status);
  // These also set Content-Type and Content-Length.
  static Reply WithText(int status, std::string_view content_type, std::string text);
  static std::optional<Reply> WithFile(base::OpenedFile file, std::string_view content_type);

  void Append(std::shared_ptr<const std::string> bytes, base::Duration delay = {});

  Head head;
  std::vector<Piece> body;
  net::LoadEnd end;
};

// Sends a reply as fast as flow control allows, without its body where HTTP says so.
std::unique_ptr<Job> SendReply(Timeline& timeline, const net::Request& request, Reply reply,
                               Receiver& receiver);

}  // namespace network
