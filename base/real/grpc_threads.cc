#include "base/real/grpc_threads.h"

#include <grpc/event_engine/event_engine.h>

// gRPC 1.51 has this in src/core/lib/iomgr/timer_manager.h, which it does not install.
void grpc_timer_manager_set_threading(bool enabled);  // NOLINT(readability-identifier-naming)

namespace base::real {
namespace {

namespace engine = grpc_event_engine::experimental;

class DeferredEngine : public engine::EventEngine {
 public:
  absl::StatusOr<std::unique_ptr<Listener>> CreateListener(
      Listener::AcceptCallback on_accept, absl::AnyInvocable<void(absl::Status)> on_shutdown,
      const engine::EndpointConfig& config,
      std::unique_ptr<engine::MemoryAllocatorFactory> memory) override {
    return Real().CreateListener(std::move(on_accept), std::move(on_shutdown), config,
                                 std::move(memory));
  }
  ConnectionHandle Connect(OnConnectCallback on_connect, const ResolvedAddress& address,
                           const engine::EndpointConfig& config, engine::MemoryAllocator memory,
                           Duration timeout) override {
    return Real().Connect(std::move(on_connect), address, config, std::move(memory), timeout);
  }
  bool CancelConnect(ConnectionHandle handle) override { return Real().CancelConnect(handle); }
  bool IsWorkerThread() override { return Real().IsWorkerThread(); }
  std::unique_ptr<DNSResolver> GetDNSResolver(
      const DNSResolver::ResolverOptions& options) override {
    return Real().GetDNSResolver(options);
  }
  void Run(Closure* work) override { Real().Run(work); }
  void Run(absl::AnyInvocable<void()> work) override { Real().Run(std::move(work)); }
  TaskHandle RunAfter(Duration delay, Closure* work) override {
    return Real().RunAfter(delay, work);
  }
  TaskHandle RunAfter(Duration delay, absl::AnyInvocable<void()> work) override {
    return Real().RunAfter(delay, std::move(work));
  }
  bool Cancel(TaskHandle handle) override { return Real().Cancel(handle); }

 private:
  static EventEngine& Real() {
    static const auto* const real = [] {
      engine::EventEngineFactoryReset();
      return new std::shared_ptr<EventEngine>(engine::CreateEventEngine());
    }();
    return **real;
  }
};

}  // namespace

void DeferGrpcEventEngine() {
  engine::SetEventEngineFactory([] { return std::make_unique<DeferredEngine>(); });
}

void StopGrpcTimerThread() { grpc_timer_manager_set_threading(false); }

}  // namespace base::real
