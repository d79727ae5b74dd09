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

}  // namespace

Stack::Stack(Timeline& timeline, Layer& real_servers, const proto::Settings& settings,
             uint64_t seed, const proto::ServeLocalPages& pages)
    : local_server_(timeline, real_servers, IsWarm(settings)),
      route_server_(timeline, local_server_, pages.routes()),
      network_(timeline, route_server_, Conditions::From(settings), seed),
      cache_(timeline, network_, IsWarm(settings) ? &route_server_ : nullptr),
      fetcher_(timeline, HasCache(settings) ? static_cast<Layer&>(cache_) : network_) {
  for (const proto::ServeLocalPages::Site& site : pages.sites()) {
    local_server_.Serve(site.origin(),
                        {site.root(), {site.made_pages().begin(), site.made_pages().end()}});
  }
}

}  // namespace network
