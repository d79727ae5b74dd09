#include "network_proc/stack.h"

#include "proto/settings.pb.h"

namespace network {
namespace {

bool IsWarm(const proto::Settings& settings) {
  return settings.network().cache() == proto::Settings::Network::CACHE_WARM;
}

bool HasCache(const proto::Settings& settings) {
  return settings.network().cache() != proto::Settings::Network::CACHE_OFF;
}

class RefusedJob : public Job {
 public:
  RefusedJob(Timeline& timeline, Receiver& receiver) : steps_(timeline) {
    steps_.Soon([&receiver] { receiver.OnEnd({"blocked: network.real_servers is false"}); });
  }
  void Grant(size_t /*bytes*/) override {}

 private:
  Steps steps_;
};

}  // namespace

std::unique_ptr<Job> Stack::NoServers::Start(const net::Request& /*request*/, Receiver& receiver) {
  return std::make_unique<RefusedJob>(timeline_, receiver);
}

Stack::Stack(Timeline& timeline, Layer& real_servers, const proto::Settings& settings,
             uint64_t seed, const proto::ServeLocalPages& pages)
    : no_servers_(timeline),
      local_server_(timeline, settings.network().real_servers() ? real_servers : no_servers_,
                    IsWarm(settings)),
      route_server_(timeline, local_server_, pages.routes()),
      network_(timeline, route_server_, Conditions::From(settings), seed),
      cache_(timeline, network_, IsWarm(settings) ? &route_server_ : nullptr),
      fetcher_(timeline, HasCache(settings) ? static_cast<Layer&>(cache_) : network_) {
  for (const proto::ServeLocalPages::Site& site : pages.sites()) {
    local_server_.Serve(site.origin(),
                        {site.root(), {site.made_pages().begin(), site.made_pages().end()}});
    fetcher_.KeepPrivate(site.origin());
  }
}

}  // namespace network
