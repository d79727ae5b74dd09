#include "network_proc/conditions.h"

#include "proto/settings.pb.h"

namespace network {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using NetworkSettings = proto::Settings::Network;

// DevTools models no handshakes, and makes up for them by adding several times these round trips
// to every request. We model handshakes, so we take the round trips that its presets aim at.
Conditions FromPreset(NetworkSettings::Preset preset) {
  switch (preset) {
    case NetworkSettings::PRESET_3G:
      return {.rtt = 400ms, .download = 50'000, .upload = 50'000};
    case NetworkSettings::PRESET_SLOW_4G:
      return {.rtt = 150ms, .download = 180'000, .upload = 84'375};
    case NetworkSettings::PRESET_FAST_4G:
      return {.rtt = 60ms, .download = 1'012'500, .upload = 168'750};
    default:
      return {};
  }
}

}  // namespace

Conditions Conditions::From(const proto::Settings& settings) {
  const NetworkSettings& network = settings.network();
  Conditions conditions = FromPreset(network.preset());
  if (network.rtt() != 0) conditions.rtt = base::Duration(network.rtt());
  if (network.download() != 0) conditions.download = network.download();
  if (network.upload() != 0) conditions.upload = network.upload();
  conditions.jitter = base::Duration(network.jitter());
  conditions.http2 = network.protocol() == NetworkSettings::PROTOCOL_HTTP2;
  conditions.connections_per_host = network.connections_per_host();
  return conditions;
}

}  // namespace network
