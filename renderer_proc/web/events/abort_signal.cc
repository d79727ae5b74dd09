#include "renderer_proc/web/events/abort_signal.h"

#include <algorithm>
#include <cmath>

#include "renderer_proc/web/core/global_scope.h"
#include "script/bindings.h"

namespace web {
namespace {

constexpr double kMaxSafeInteger = 9007199254740991.0;
// Any longer would overflow the clock.
constexpr std::chrono::years kLongestTimeout(100);

AbortSignal& NewAborted(const std::optional<script::Value>& reason) {
  auto& signal = script::New<AbortSignal>();
  signal.SignalAbort(reason.value_or(script::Value()));
  return signal;
}

AbortSignal& NewTimeout(double milliseconds) {
  milliseconds = std::trunc(milliseconds);
  if (!(milliseconds >= 0 && milliseconds <= kMaxSafeInteger)) {
    throw script::TypeError("Value is outside the 'unsigned long long' value range.");
  }
  const base::Duration delay =
      base::FromMilliseconds(std::min(milliseconds, base::ToMilliseconds(kLongestTimeout)));
  auto& signal = script::New<AbortSignal>();
  loop::Task task = {
      loop::QueueOf(loop::TaskSource::kTimer), "AbortSignal.timeout",
      [signal = script::Root(signal)] {
        signal->SignalAbort(script::NewDomException("TimeoutError", "signal timed out"));
      }};
  GlobalScope& scope = GlobalScope::Current();
  if (delay == base::Duration::zero()) {
    scope.loop().QueueTask(std::move(task));
  } else {
    scope.loop().QueueTaskAt(scope.clock().Now() + delay, std::move(task),
                             loop::Punctuality::kFlexible);
  }
  return signal;
}

AbortSignal& NewDependent(const std::vector<script::Root<AbortSignal>>& signals) {
  auto& signal = script::New<AbortSignal>();
  signal.DependOn(signals);
  return signal;
}

}  // namespace

void AbortSignal::ThrowIfAborted() const {
  if (aborted()) throw script::Exception(reason_);
}

void AbortSignal::SignalAbort(const script::Value& reason) {
  if (aborted()) return;
  reason_ = reason.is_undefined()
                ? script::NewDomException("AbortError", "signal is aborted without reason")
                : reason;
  // Every dependent signal reads as aborted before any listener runs.
  std::vector<script::Root<AbortSignal>> to_abort = {this};
  for (const script::Weak<AbortSignal>& weak : std::exchange(dependents_, {})) {
    AbortSignal* dependent = weak.get();
    if (!dependent || dependent->aborted()) continue;
    dependent->reason_ = reason_;
    to_abort.emplace_back(dependent);
  }
  for (AbortSignal* signal : to_abort) signal->RunAbortSteps();
}

void AbortSignal::RunAbortSteps() {
  while (!algorithms_.empty()) {
    const auto oldest = algorithms_.extract(algorithms_.begin());
    const script::Root owner(oldest.mapped().owner);
    oldest.mapped().steps();
  }
  Fire("abort");
}

AbortSignal::AlgorithmId AbortSignal::AddAlgorithm(script::Object* owner,
                                                   std::function<void()> steps) {
  const AlgorithmId id{++algorithms_added_};
  if (!aborted()) algorithms_.emplace(id, Algorithm{owner, std::move(steps)});
  return id;
}

void AbortSignal::DependOn(const std::vector<script::Root<AbortSignal>>& signals) {
  for (const AbortSignal* signal : signals) {
    if (!signal->aborted()) continue;
    reason_ = signal->reason_;
    return;
  }
  is_dependent_ = true;
  // Only the first signal of a chain knows its dependents, so they abort in the order made.
  for (AbortSignal* signal : signals) {
    if (!signal->is_dependent_) AddSource(*signal);
    for (const script::Weak<AbortSignal>& source : signal->sources_) {
      if (source.get()) AddSource(*source.get());
    }
  }
}

void AbortSignal::AddSource(AbortSignal& source) {
  std::vector<script::Weak<AbortSignal>>& dependents = source.dependents_;
  if (!dependents.empty() && dependents.back().get() == this) return;
  if (dependents.size() == dependents.capacity()) {
    std::erase_if(dependents, [](const auto& each) { return !each.get(); });
    dependents.reserve(2 * dependents.size());
  }
  dependents.emplace_back(*this);
  sources_.emplace_back(source);
}

void AbortSignal::Trace(script::Tracer& tracer) const {
  EventTarget::Trace(tracer);
  tracer.Visit(reason_, algorithms_);
}

// A source does not keep its dependents alive, so one that somebody listens to keeps itself.
bool AbortSignal::HasPendingActivity() const {
  return !aborted() && (HasAnyListener() || !algorithms_.empty()) &&
         std::ranges::any_of(sources_, [](const auto& each) { return each.get() != nullptr; });
}

const script::Interface<AbortSignal> AbortSignal::kInterface(
    "AbortSignal", &EventTarget::kInterface, [](script::Members& members) {
      members.Static("abort", NewAborted);
      members.Static("any", NewDependent);
      members.Static("timeout", NewTimeout);
      members.Attribute("aborted", &AbortSignal::aborted);
      members.Attribute("reason", &AbortSignal::reason);
      DeclareEventHandlers(members, {"abort"});
      members.Method("throwIfAborted", &AbortSignal::ThrowIfAborted);
    });

const script::Interface<AbortController> AbortController::kInterface(
    "AbortController", nullptr, [](script::Members& members) {
      members.Constructor([]() -> AbortController& {
        return script::New<AbortController>(script::New<AbortSignal>());
      });
      members.Attribute("signal", &AbortController::signal);
      members.Method("abort",
                     [](AbortController& self, const std::optional<script::Value>& reason) {
                       self.signal().SignalAbort(reason.value_or(script::Value()));
                     });
    });

}  // namespace web
