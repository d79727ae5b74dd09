#include "renderer_proc/threads/input_gate.h"

#include "base/tape.h"
#include "renderer_proc/loop/replay.h"

namespace threads {

using base::Tape;

void InputGate::KeepToTape(const base::Clock& clock, base::Waiter& waiter) {
  const std::lock_guard lock(mutex_);
  clock_ = &clock;
  waiter_ = &waiter;
  OpenForNextLook();
}

void InputGate::Pass(base::Closure push) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(push));
  LetIn();
  if (allowed_ != kAll) waiter_->Wake();
}

InputGate::Look::Look(InputGate& gate) : gate_(gate) {
  if (Tape::Current() && gate.allowed_ != kAll) {
    loop::AwaitAsRecorded(*gate.clock_, *gate.waiter_, [&gate] {
      const std::lock_guard lock(gate.mutex_);
      return gate.passed_ >= gate.allowed_;
    });
  }
  gate.mutex_.lock();
  base::Recall(gate.passed_, Tape::Track::kInput);
}

InputGate::Look::~Look() {
  gate_.OpenForNextLook();
  gate_.mutex_.unlock();
}

void InputGate::OpenForNextLook() {
  if (!Tape::Current()) return;
  allowed_ = Tape::Current()->Peek(Tape::Track::kInput).value_or(kAll);
  // In the recorded run it was the other thread that did this.
  const Tape::Pause pause;
  LetIn();
}

void InputGate::LetIn() {
  for (; passed_ < allowed_ && !waiting_.empty(); ++passed_) {
    waiting_.front()();
    waiting_.pop_front();
  }
}

}  // namespace threads
