#include "base/exit_status.h"
#include "cli/simulation.h"
#include "network_proc/curl_client.h"
#include "proto/browser.pb.h"

namespace cli {
namespace {

// How long, in real time, an interrupted simulation may take to end the run by itself.
constexpr std::chrono::seconds kInterruptDeadline(5);

// It uses the bare channel and no Endpoint, since this channel is no part of the simulated browser:
// it is neither traced nor slowed by ipc.latency.
class SimulationClient : public browser::Run {
 public:
  SimulationClient(base::Process& process, base::Launcher& launcher, proto::RunPlan plan,
                   browser::Shell& shell)
      : clock_(process.clock()), shell_(shell), runner_(process.StartTaskRunner("console")) {
    const base::ProcessId id = launcher.Launch(base::RoleKind::kSimulation, [this](auto why) {
      runner_.Post(kUnrecorded, [this, why] { Fail(why); });
    });
    proto::CommandToSimulation start;
    *start.mutable_start() = std::move(plan);
    process.OnChannel(base::Method::kSimulationControl, runner_,
                      [this, start](std::unique_ptr<base::Channel> channel) {
                        channel_ = std::move(channel);
                        channel_->Send(start.SerializeAsString());
                        Listen();
                      });
    launcher.Connect(base::Method::kSimulationControl, base::kBrowserProcess, id);
  }

  void Interrupt(std::string /*reason*/) override {
    runner_.Post(kUnrecorded, [this] {
      proto::CommandToSimulation message;
      message.mutable_interrupt();
      channel_->Send(message.SerializeAsString());
    });
    runner_.PostAt(clock_.Now() + kInterruptDeadline, kUnrecorded,
                   [this] { Fail("does not answer"); });
  }

 private:
  static constexpr const char* kUnrecorded = base::TaskRunner::kUnrecorded;

  void Listen() {
    auto receive = [this](std::string bytes) {
      runner_.Post(kUnrecorded, [this, bytes = std::move(bytes)] { Handle(bytes); });
    };
    // The channel closes only when the child dies, and the launcher tells why.
    channel_->Listen({.on_message = receive, .on_closed = [] {}});
  }

  void Handle(const std::string& bytes) {
    channel_->DidHandleMessage();
    proto::SimulationToCommand message;
    if (!message.ParseFromString(bytes)) return Fail("sent a malformed message");
    if (finished_) return;
    if (message.has_console()) shell_.Print(message.console());
    if (message.has_filmstrip_frame()) shell_.SaveFrame(message.filmstrip_frame());
    if (message.has_save_storage()) shell_.SaveStorage(message.save_storage());
    if (message.has_transfer()) Transfer(std::move(*message.mutable_transfer()));
    if (message.has_outcome()) Finish(message.outcome());
  }

  void Transfer(proto::TransferCommand command) {
    // A network role numbers its transfers from 1, and a new one has no connections or cookies.
    if (!curl_ || (command.has_start() && command.transfer() == 1)) curl_.emplace();
    proto::CommandToSimulation answer;
    *answer.mutable_transfer_events() = curl_->Perform(std::move(command));
    channel_->Send(answer.SerializeAsString());
  }

  void Fail(const std::string& why) {
    proto::RunOutcome outcome;
    outcome.set_exit_status(static_cast<int>(base::ExitStatus::kCrashed));
    outcome.add_complaints("the simulation process " + why);
    Finish(outcome);
  }

  void Finish(const proto::RunOutcome& outcome) {
    if (!std::exchange(finished_, true)) shell_.Finish(outcome);
  }

  base::Clock& clock_;
  browser::Shell& shell_;
  base::TaskRunner& runner_;
  std::unique_ptr<base::Channel> channel_;
  std::optional<network::CurlClient> curl_;
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<browser::Run> StartSimulation(base::Process& process, base::Launcher& launcher,
                                              proto::RunPlan plan, browser::Shell& shell) {
  return std::make_unique<SimulationClient>(process, launcher, std::move(plan), shell);
}

}  // namespace cli
