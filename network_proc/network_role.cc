#include "network_proc/network_role.h"

#include <list>
#include <random>

#include "base/endpoint.h"
#include "base/idle_report.h"
#include "network_proc/real_servers.h"
#include "network_proc/renderer_client.h"
#include "network_proc/stack.h"
#include "network_proc/taped_loads.h"
#include "proto/settings.pb.h"

namespace network {
namespace {

// Joins the stack to the clock and the channels. No load keeps the run alive from here: only the
// renderer knows whether anybody is waiting for it.
class NetworkRole : public base::Role {
 public:
  NetworkRole(base::Process& process, Transfers& transfers)
      : process_(process),
        io_(process.StartTaskRunner("io")),
        alarm_(io_.MakeAlarm("advance loads", [this] { Step([] {}); })),
        real_servers_(process, transfers, [this](base::Closure step) {
          io_.Post("socket data",
                   [this, step = std::move(step)]() mutable { Step(std::move(step)); });
        }) {
    process.OnChannel(base::Method::kNetworkControl, io_,
                      [this](auto channel) { AcceptBrowser(std::move(channel)); });
  }

 private:
  struct Renderer {
    Renderer(base::Process& process, std::unique_ptr<base::Channel> channel, Layer& network)
        : endpoint(process, std::move(channel)),
          client(network, [this](auto name, auto& message) { endpoint.Send(name, message); }) {}

    base::Endpoint<proto::NetworkToRenderer, proto::RendererToNetwork> endpoint;
    RendererClient client;
  };

  void AcceptBrowser(std::unique_ptr<base::Channel> channel) {
    browser_.emplace(process_, std::move(channel));
    browser_->Listen(io_, {.on_message = [this](proto::BrowserToNetwork& message) {
                       if (message.has_report_when_idle())
                         base::AnswerWhenIdle(process_, *browser_);
                       if (message.has_serve_local_pages()) Serve(message.serve_local_pages());
                     }});
  }

  // Renderers' channels are taken up only now, so that their loads wait for the local sites.
  void Serve(const proto::ServeLocalPages& pages) {
    if (stack_) return;
    const proto::RunOptions& options = process_.options();
    const uint64_t seed = options.has_seed() ? options.seed() : std::random_device()();
    stack_.emplace(timeline_, real_servers_, options.settings(), seed, pages);
    loads_.emplace(timeline_, *stack_, options, started_);
    timeline_.draw_request_delay = [this] { return process_.clock().DrawRequestDelay(); };
    process_.OnChannel(base::Method::kNetworkLoad, io_,
                       [this](auto channel) { AcceptRenderer(std::move(channel)); });
  }

  void AcceptRenderer(std::unique_ptr<base::Channel> channel) {
    const auto renderer =
        renderers_.emplace(renderers_.end(), process_, std::move(channel), *loads_);
    auto on_message = [this, renderer](const proto::RendererToNetwork& message) {
      Step([&] { renderer->client.OnMessage(message); });
    };
    auto on_closed = [this, renderer] {
      proto::NetworkToBrowser message;
      message.set_lost_client(renderer->endpoint.info().peer);
      browser_->Send("lost a client", message);
      Step([&] { renderers_.erase(renderer); });
    };
    renderer->endpoint.Listen(io_, {.on_message = on_message, .on_closed = on_closed});
  }

  // Brings the timeline to the present, takes `step`, and sends what came of it.
  void Step(base::Closure step) {
    timeline_.RunUntil(process_.clock().Now());
    step();
    timeline_.RunUntil(timeline_.now());
    for (Renderer& renderer : renderers_) renderer.client.Flush();
    alarm_->Set(timeline_.next());
  }

  base::Process& process_;
  const base::TimePoint started_ = process_.clock().Now();
  base::TaskRunner& io_;
  std::unique_ptr<base::Alarm> alarm_;
  Timeline timeline_;
  RealServers real_servers_;
  std::optional<Stack> stack_;
  std::optional<TapedLoads> loads_;
  std::optional<base::Endpoint<proto::NetworkToBrowser, proto::BrowserToNetwork>> browser_;
  std::list<Renderer> renderers_;
};

}  // namespace

std::unique_ptr<base::Role> StartRole(base::Process& process, Transfers& transfers) {
  return std::make_unique<NetworkRole>(process, transfers);
}

}  // namespace network
