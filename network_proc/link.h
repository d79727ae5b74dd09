#pragma once

#include <functional>
#include <list>
#include <string>

#include "net/message.h"
#include "network_proc/timeline.h"

namespace network {

// One direction of the user's line. It carries a segment at a time, from each flow in turn, so
// transfers that run together share the bandwidth.
class Link {
 public:
  // The bytes of one body.
  class Flow {
   public:
    Flow(Link& link, std::function<void(size_t bytes)> on_carried)
        : link_(link), on_carried_(std::move(on_carried)) {}
    Flow(const Flow&) = delete;
    Flow& operator=(const Flow&) = delete;
    ~Flow();

    // Among the streams of one HTTP/2 connection, the more urgent go first.
    void ShareConnection(std::string connection, net::Priority priority);

    void Add(size_t bytes);
    size_t backlog() const { return backlog_; }

   private:
    friend class Link;
    Link& link_;
    std::function<void(size_t)> on_carried_;
    std::string connection_;
    net::Priority priority_ = {};
    size_t backlog_ = 0;
  };

  // Zero means no limit.
  Link(Timeline& timeline, int64_t bytes_per_second)
      : steps_(timeline), bytes_per_second_(bytes_per_second) {}

  bool limited() const { return bytes_per_second_ != 0; }

 private:
  Flow& ChooseFlow() const;
  void CarrySegment();

  Steps steps_;
  int64_t bytes_per_second_;
  std::list<Flow*> turns_;  // Every flow with a backlog.
  Flow* carrying_ = nullptr;
  bool busy_ = false;
};

}  // namespace network
