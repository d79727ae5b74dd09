#include "renderer_proc/web/messaging/message_pipe.h"

#include <algorithm>

#include "proto/settings.pb.h"
#include "renderer_proc/loop/replay.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {

void Mailbox::Post(script::Serialized message) {
  std::unique_lock lock(mutex_);
  if (is_closed_) return;
  if (const std::shared_ptr<const Receiver> forward = loop_ ? nullptr : receiver_) {
    lock.unlock();
    return (*forward)(message);
  }
  // What comes from another process is posted by a thread that has no loop.
  poster_ = message.foreign() ? nullptr : &GlobalScope::Current().loop();
  messages_.push_back(std::move(message));
  DidGetMessages();
}

void Mailbox::Forward(Receiver receiver) {
  std::unique_lock lock(mutex_);
  while (!messages_.empty()) {
    std::deque<script::Serialized> waiting = std::exchange(messages_, {});
    lock.unlock();
    for (; !waiting.empty(); waiting.pop_front()) receiver(waiting.front());
    lock.lock();
  }
  receiver_ = std::make_shared<const Receiver>(std::move(receiver));
}

void Mailbox::WhenClosed(std::function<void()> observer) {
  std::unique_lock lock(mutex_);
  if (!is_closed_) return on_closed_.swap(observer);
  lock.unlock();
  observer();
}

void Mailbox::Open(loop::EventLoop& loop, const char* task_name, Receiver receiver, Pace pace) {
  const std::lock_guard lock(mutex_);
  if (loop_ || is_closed_) return;
  loop_ = &loop;
  task_name_ = task_name;
  receiver_ = std::make_shared<const Receiver>(std::move(receiver));
  pace_ = pace;
  sender_ = loop::Sender::New();
  is_replay_ = GlobalScope::Current().services().process.options().has_replay();
  DidGetMessages();
}

void Mailbox::Pause() {
  const std::lock_guard lock(mutex_);
  loop_ = nullptr;
  receiver_ = nullptr;
  tasks_ = 0;
  ++opening_;
}

void Mailbox::Close() {
  Pause();
  // Destroyed outside the lock, as a message may hold a port, which closes in turn.
  std::deque<script::Serialized> dropped;
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  dropped.swap(messages_);
  const std::function<void()> on_closed = std::exchange(on_closed_, nullptr);
  lock.unlock();
  if (on_closed) on_closed();
}

bool Mailbox::is_open() const {
  const std::lock_guard lock(mutex_);
  return loop_ != nullptr;
}

bool Mailbox::is_closed() const {
  const std::lock_guard lock(mutex_);
  return is_closed_;
}

bool Mailbox::has_messages() const {
  const std::lock_guard lock(mutex_);
  return !messages_.empty();
}

void Mailbox::DidGetMessages() {
  // In a replay it is the inbox that holds another thread's messages back.
  const bool waits = pace_ == Pace::kAfterHandling && !(is_replay_ && poster_ != loop_);
  QueueDeliveries(std::min(messages_.size(), waits ? 1 : SIZE_MAX));
}

void Mailbox::QueueDeliveries(size_t count) {
  constexpr loop::TaskSource kSource = loop::TaskSource::kPostedMessage;
  for (; loop_ && tasks_ < count; ++tasks_) {
    auto deliver = [self = shared_from_this(), opening = opening_] { self->DeliverOne(opening); };
    if (poster_ == loop_) {
      loop_->QueueTask(kSource, task_name_, std::move(deliver));
    } else {
      // Even from the loop's own thread, so that a tape need not know which thread got here first.
      const loop::Sender this_port(sender_);
      loop_->inbox()->Post(kSource, task_name_, std::move(deliver));
    }
  }
}

void Mailbox::DeliverOne(uint32_t opening) {
  std::unique_lock lock(mutex_);
  if (opening != opening_) return;
  const script::Serialized message = std::move(messages_.front());
  messages_.pop_front();
  const std::shared_ptr<const Receiver> receiver = receiver_;
  if (pace_ == Pace::kOnArrival) --tasks_;
  lock.unlock();
  (*receiver)(message);

  lock.lock();
  if (opening != opening_ || pace_ == Pace::kOnArrival) return;
  --tasks_;
  QueueDeliveries(messages_.size());
}

std::pair<PipeEnd, PipeEnd> PipeEnd::NewPipe() {
  std::pair<PipeEnd, PipeEnd> ends;
  ends.first.incoming_ = ends.second.outgoing_ = std::make_shared<Mailbox>();
  ends.first.outgoing_ = ends.second.incoming_ = std::make_shared<Mailbox>();
  return ends;
}

}  // namespace web
