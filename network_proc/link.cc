#include "network_proc/link.h"

#include <algorithm>

namespace network {
namespace {

// A segment is at least one TCP packet. On a fast line it is several, to keep the steps few.
constexpr size_t kPacketSize = 1460;
constexpr size_t kMaxSegmentsPerSecond = 200;

}  // namespace

Link::Flow::~Flow() {
  link_.turns_.remove(this);
  if (link_.carrying_ == this) link_.carrying_ = nullptr;
}

void Link::Flow::ShareConnection(std::string connection, net::Priority priority) {
  connection_ = std::move(connection);
  priority_ = priority;
}

void Link::Flow::Add(size_t bytes) {
  if (bytes == 0) return;
  if (backlog_ == 0) link_.turns_.push_back(this);
  backlog_ += bytes;
  if (!std::exchange(link_.busy_, true))
    link_.steps_.Soon([&link = link_] { link.CarrySegment(); });
}

Link::Flow& Link::ChooseFlow() const {
  Flow* chosen = turns_.front();
  if (chosen->connection_.empty()) return *chosen;
  for (Flow* flow : turns_) {
    if (flow->connection_ == chosen->connection_ && flow->priority_ > chosen->priority_) {
      chosen = flow;
    }
  }
  return *chosen;
}

void Link::CarrySegment() {
  busy_ = !turns_.empty();
  if (!busy_) return;
  carrying_ = &ChooseFlow();
  size_t size = carrying_->backlog_;
  base::Duration time = {};
  if (limited()) {
    const size_t rate = bytes_per_second_;
    size = std::min(size, std::clamp(rate / kMaxSegmentsPerSecond, kPacketSize, net::kChunkSize));
    time = base::Duration(std::chrono::seconds(size)) / bytes_per_second_;
  }
  steps_.After(time, [this, size] {
    steps_.Soon([this] { CarrySegment(); });
    if (!carrying_) return;
    carrying_->backlog_ -= size;
    turns_.remove(carrying_);
    if (carrying_->backlog_ > 0) turns_.push_back(carrying_);
    carrying_->on_carried_(size);
  });
}

}  // namespace network
