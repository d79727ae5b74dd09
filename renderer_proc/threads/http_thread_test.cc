#include "renderer_proc/threads/http_thread.h"

#include <gmock/gmock.h>

#include "base/endpoint.h"
#include "base/settings.h"
#include "base/simulated/world.h"
#include "proto/network.pb.h"

namespace threads {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using testing::ElementsAre;
using testing::IsEmpty;

// The test plays a network process that answers "/quick" at once, and nothing else.
class HttpThreadTest : public testing::Test {
 protected:
  static proto::RunOptions Options() {
    proto::RunOptions options;
    *options.mutable_settings() = base::DefaultSettings();
    options.set_seed(0);
    return options;
  }

  HttpThreadTest() {
    world_.process(network_).OnChannel(base::Method::kNetworkLoad, io_, [this](auto channel) {
      endpoint_.emplace(world_.process(network_), std::move(channel));
      endpoint_->Listen(io_, {.on_message = [this](auto& message) { Answer(message); }});
    });
  }

  void Answer(const proto::RendererToNetwork& request) {
    if (!request.start().url().ends_with("/quick")) return;
    proto::NetworkToRenderer answer;
    answer.set_load(request.load());
    answer.set_body_chunk("answer");
    answer.mutable_end();
    endpoint_->Send("response", answer);
  }

  void Connect() { world_.Connect(base::Method::kNetworkLoad, renderer_, network_); }

  HttpThread::LoadId Load(const std::string& path, base::TimePoint not_before = {}) {
    return http_.LoadWhole(
        {.url = *net::Url::Parse("http://page.test" + path)}, not_before,
        [this](const auto& whole) { results_.push_back(whole.body + whole.end.error); });
  }

  std::vector<std::string> ResultsAfter(base::Duration time) {
    world_.RunFor(time);
    return std::exchange(results_, {});
  }

  base::simulated::World world_{Options()};
  base::ProcessId renderer_ = world_.Launch(base::RoleKind::kRenderer, {});
  base::ProcessId network_ = world_.Launch(base::RoleKind::kNetwork, {});
  base::TaskRunner& io_ = world_.process(network_).StartTaskRunner("io");
  std::optional<base::Endpoint<proto::NetworkToRenderer, proto::RendererToNetwork>> endpoint_;
  HttpThread http_{world_.process(renderer_)};
  std::vector<std::string> results_;
};

TEST_F(HttpThreadTest, LoadsFailWithTheNetworkProcessAndWorkWithItsSuccessor) {
  Load("/quick");
  Load("/slow");
  EXPECT_THAT(ResultsAfter(1ms), IsEmpty());
  Connect();
  EXPECT_THAT(ResultsAfter(1ms), ElementsAre("answer"));
  io_.Post("die", [this] { endpoint_.reset(); });
  EXPECT_THAT(ResultsAfter(1ms), ElementsAre("the network process has gone"));
  Connect();
  world_.RunFor(1ms);
  Load("/quick");
  EXPECT_THAT(ResultsAfter(1ms), ElementsAre("answer"));
}

TEST_F(HttpThreadTest, AnEarlyResponseWaitsForItsTimeUnlessItIsHurried) {
  Connect();
  const base::TimePoint not_before = world_.clock().Now() + 10ms;
  Load("/quick", not_before);
  const HttpThread::LoadId hurried = Load("/quick", not_before);
  EXPECT_THAT(ResultsAfter(5ms), IsEmpty());
  http_.Hurry({hurried});
  EXPECT_THAT(ResultsAfter(4ms), ElementsAre("answer"));
  EXPECT_THAT(ResultsAfter(2ms), ElementsAre("answer"));
}

}  // namespace
}  // namespace threads
