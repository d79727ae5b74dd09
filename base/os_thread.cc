#include "base/os_thread.h"

#include <pthread.h>

#include <memory>

#include "base/system_error.h"

namespace base {
namespace {

// Scripts recurse deeply. A stack's pages are only paid for once used.
constexpr size_t kStackSize = size_t{16} << 20;
constexpr size_t kLongestName = 15;  // Linux's limit.

struct Start {
  std::string name;
  Closure body;
};

void* Run(void* argument) {
  const std::unique_ptr<Start> start(static_cast<Start*>(argument));
  pthread_setname_np(pthread_self(), start->name.c_str());
  start->body();
  return nullptr;
}

}  // namespace

void StartOsThread(const std::string& name, Closure body) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackSize);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread = {};
  errno = pthread_create(&thread, &attributes, Run,
                         new Start{name.substr(0, kLongestName), std::move(body)});
  RequireSystem(errno == 0, "start a thread");
  pthread_attr_destroy(&attributes);
}

}  // namespace base
