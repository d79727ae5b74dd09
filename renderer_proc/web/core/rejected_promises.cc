#include "renderer_proc/web/core/rejected_promises.h"

#include "renderer_proc/web/console/output.h"
#include "renderer_proc/web/events/error_events.h"

namespace web {

void RejectedPromises::DidHandle(const script::Promise& promise) {
  if (outstanding_.empty() || !outstanding_.erase(promise.id())) return;
  scope_.loop().QueueTask(loop::TaskSource::kDomManipulation, "rejectionhandled",
                          [this, promise] { Fire("rejectionhandled", promise, false); });
}

void RejectedPromises::Notify() {
  std::erase_if(about_to_be_notified_, std::mem_fn(&script::Promise::is_handled));
  if (about_to_be_notified_.empty()) return;
  scope_.loop().QueueTask(loop::TaskSource::kDomManipulation, "unhandledrejection",
                          [this, promises = std::exchange(about_to_be_notified_, {})] {
                            for (const script::Promise& promise : promises) {
                              if (!promise.is_handled()) FireUnhandledRejection(promise);
                            }
                          });
}

void RejectedPromises::FireUnhandledRejection(const script::Promise& promise) {
  if (Fire("unhandledrejection", promise, true)) {
    PrintUncaught(scope_, "Uncaught (in promise)", script::Exception(promise.result()));
  }
  if (!promise.is_handled()) outstanding_.insert(promise.id());
}

bool RejectedPromises::Fire(const char* type, const script::Promise& promise, bool cancelable) {
  const PromiseRejectionEventInit init = {{.cancelable = cancelable}, promise, promise.result()};
  return scope_.Fire(script::New<PromiseRejectionEvent>(type, init));
}

}  // namespace web
