#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "script/structured_clone.h"

namespace loop {
class EventLoop;
}

namespace web {

// HTML's "port message queue". Any thread may post to it. Messages wait until it is opened on some
// event loop, where each then gets a task. It can move to another loop with those that are left.
class Mailbox : public std::enable_shared_from_this<Mailbox> {
 public:
  using Receiver = std::function<void(const script::Serialized&)>;
  // When a message gets its task. In Chromium only the first to reach a port has one at once, and
  // the rest get theirs when one has been handled. So other tasks come between them.
  enum class Pace { kOnArrival, kAfterHandling };

  void Post(script::Serialized message);

  // For the thread that has it. `task_name` is a string literal.
  void Open(loop::EventLoop& loop, const char* task_name, Receiver receiver,
            Pace pace = Pace::kOnArrival);
  // In place of Open: each message goes to `receiver` at once, on the thread that posts it.
  void Forward(Receiver receiver);
  void WhenClosed(std::function<void()> observer);
  void Pause();
  // Drops what is waiting, and whatever comes later.
  void Close();

  bool is_open() const;
  bool is_closed() const;
  bool has_messages() const;

 private:
  void DidGetMessages();
  // Until `count` tasks are queued.
  void QueueDeliveries(size_t count);
  void DeliverOne(uint32_t opening);

  mutable std::mutex mutex_;
  std::deque<script::Serialized> messages_;
  loop::EventLoop* loop_ = nullptr;
  const char* task_name_ = nullptr;
  std::shared_ptr<const Receiver> receiver_;
  std::function<void()> on_closed_;
  Pace pace_ = Pace::kOnArrival;
  // Tasks of this opening that are queued, and with kAfterHandling the one that is running.
  size_t tasks_ = 0;
  // Counts the pauses, so that a task queued before the last one knows to do nothing.
  uint32_t opening_ = 0;
  bool is_closed_ = false;
  // The loop of whoever posted last, if it has one.
  const loop::EventLoop* poster_ = nullptr;
  // For a replay: this opening's loop::Sender.
  uint64_t sender_ = 0;
  bool is_replay_ = false;
};

// One end of a two-way connection. Destroying it closes its mailbox.
class PipeEnd {
 public:
  static std::pair<PipeEnd, PipeEnd> NewPipe();

  PipeEnd() = default;
  PipeEnd(PipeEnd&&) = default;
  PipeEnd& operator=(PipeEnd other) noexcept {
    incoming_.swap(other.incoming_);
    outgoing_.swap(other.outgoing_);
    return *this;
  }
  ~PipeEnd() {
    if (incoming_) incoming_->Close();
  }

  explicit operator bool() const { return incoming_ != nullptr; }
  Mailbox& incoming() const { return *incoming_; }
  Mailbox& outgoing() const { return *outgoing_; }

 private:
  std::shared_ptr<Mailbox> incoming_;
  std::shared_ptr<Mailbox> outgoing_;
};

}  // namespace web
