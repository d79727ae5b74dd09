#include "base/lanes.h"

#include <utility>

#include "base/check.h"

namespace base {
namespace {

// There is one of these a thread, so two lanes cannot have the thread together.
thread_local Lane* lane_with_thread = nullptr;

}  // namespace

BetweenLanes::BetweenLanes() : suspended_(std::exchange(lane_with_thread, nullptr)) {
  if (suspended_) trace::End();
}

BetweenLanes::~BetweenLanes() {
  if (suspended_) suspended_->TakeThread();
}

Lane::Lane(trace::Category kind, std::string_view name, std::string_view detail)
    : kind_(kind), name_(name), detail_(detail) {
  TakeThread();
}

Lane::~Lane() {
  trace::End();
  lane_with_thread = nullptr;
}

void Lane::TakeThread() {
  lane_with_thread = this;
  trace::Begin(kind_, name_, 0, detail_);
}

void Lane::CheckHasThread() const {
  Check(lane_with_thread && lane_with_thread->kind_ == kind_, "JS and GUI work exclude each other");
}

}  // namespace base
