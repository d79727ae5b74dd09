#include "browser_proc/browser_role.h"

#include <gmock/gmock.h>

#include "base/endpoint.h"
#include "base/idle_report.h"
#include "base/settings.h"
#include "base/simulated/world.h"
#include "browser_proc/action_parser.h"
#include "proto/browser.pb.h"

// The children are played by the tests, so that they can be slow, silent or hostile.
namespace browser {
namespace {

using namespace std::chrono_literals;
using base::Method;
using base::RoleKind;
using testing::ElementsAre;
using testing::HasSubstr;

// One end of a channel, which reports idleness when it is asked to.
template <typename Outgoing, typename Incoming>
struct End {
  void Open(base::Process& process, Method method) {
    runner = &process.StartTaskRunner("io");
    process.OnChannel(method, *runner, [this, &process](std::unique_ptr<base::Channel> channel) {
      endpoint.emplace(process, std::move(channel));
      endpoint->Listen(*runner, {.on_message = [&](Incoming& message) {
        if constexpr (requires { message.has_report_when_idle(); }) {
          if (message.has_report_when_idle()) return base::AnswerWhenIdle(process, *endpoint);
        }
        on_message(message);
      }});
    });
  }

  template <typename Fill>
  void Send(const Fill& fill) {
    Outgoing message;
    if constexpr (requires { message.has_console(); }) message.set_page(1);
    fill(message);
    endpoint->Send("message", message);
  }

  base::TaskRunner* runner = nullptr;
  std::optional<base::Endpoint<Outgoing, Incoming>> endpoint;
  std::function<void(Incoming&)> on_message = [](Incoming&) {};
};

class BrowserRole : public testing::Test, private Shell {
 protected:
  void Start(std::string_view actions = "", int tabs = 1) {
    proto::RunPlan plan;
    for (int tab = 0; tab < tabs; ++tab) plan.add_urls("http://localhost/");
    const auto parsed = ParseActions(actions, "a").value();
    plan.mutable_actions()->Assign(parsed.begin(), parsed.end());
    world_.SetRole(RoleKind::kRenderer, [this](base::Process& process) {
      if (renderer_.runner) {
        bystander_.Open(process, Method::kRendererControl);
        return nullptr;
      }
      renderer_.Open(process, Method::kRendererControl);
      http_.Open(process, Method::kNetworkLoad);
      return nullptr;
    });
    world_.SetRole(RoleKind::kNetwork, [this](base::Process& process) {
      network_.Open(process, Method::kNetworkControl);
      loader_.Open(process, Method::kNetworkLoad);
      return nullptr;
    });
    world_.SetRole(RoleKind::kGpu, [this](base::Process& process) {
      gpu_.Open(process, Method::kGpuControl);
      return nullptr;
    });
    run_ = StartRole(world_.process(base::kBrowserProcess), world_, plan, *this);
  }

  // The renderer does `work` on being told to navigate, and answers a flush.
  void OnNavigate(const std::function<void()>& work) {
    renderer_.on_message = [this, work](const proto::BrowserToRenderer& message) {
      if (message.has_navigate()) work();
      if (message.has_flush()) renderer_.Send([](auto& reply) { reply.mutable_flushed(); });
    };
  }

  void Log(const std::string& text) {
    renderer_.Send([&](auto& message) { message.mutable_console()->set_text(text); });
  }

  bool Finishes() {
    return world_.RunUntil([this] { return outcome_.has_value(); });
  }

  static proto::RunOptions Options() {
    proto::RunOptions options;
    *options.mutable_settings() = base::DefaultSettings();
    options.mutable_settings()->mutable_ipc()->set_latency(base::Duration(10ms).count());
    options.set_seed(0);
    options.mutable_settings()->mutable_process()->set_spare(false);
    return options;
  }

  base::simulated::World world_{Options()};
  End<proto::RendererToBrowser, proto::BrowserToRenderer> renderer_;
  End<proto::RendererToBrowser, proto::BrowserToRenderer> bystander_;
  End<proto::RendererToNetwork, proto::NetworkToRenderer> http_;
  End<proto::NetworkToBrowser, proto::BrowserToNetwork> network_;
  End<proto::NetworkToRenderer, proto::RendererToNetwork> loader_;
  End<proto::GpuToBrowser, proto::BrowserToGpu> gpu_;
  std::unique_ptr<browser::Run> run_;
  std::vector<std::string> lines_;
  std::optional<proto::RunOutcome> outcome_;

 private:
  void Print(const proto::ConsoleMessage& message) override { lines_.push_back(message.text()); }
  void SaveFrame(const proto::FilmstripFrame& /*frame*/) override {}
  void Finish(const proto::RunOutcome& outcome) override { outcome_ = outcome; }
};

TEST_F(BrowserRole, RunGoesOnWhileChildrenKeepWakingEachOther) {
  int rallies = 0;
  const auto serve = [this] { http_.Send([](auto&) {}); };
  OnNavigate(serve);
  // The renderer is idle while the network process holds the ball, and the other way round.
  loader_.on_message = [this](auto&) {
    loader_.runner->PostAt(world_.clock().Now() + 1s, "answer",
                           [this] { loader_.Send([](auto&) {}); });
  };
  http_.on_message = [&](auto&) { ++rallies < 20 ? serve() : Log("done"); };
  Start();
  ASSERT_TRUE(Finishes());
  EXPECT_THAT(lines_, ElementsAre("done"));
  EXPECT_EQ(outcome_->exit_status(), 0);
}

TEST_F(BrowserRole, InterruptWaitsForLinesThatAreOnTheirWay) {
  OnNavigate([this] {
    Log("last");
    run_->Interrupt("it was interrupted");
  });
  Start();
  ASSERT_TRUE(Finishes());
  EXPECT_THAT(lines_, ElementsAre("last"));
}

TEST_F(BrowserRole, ActionThatCanNeverBePlayedIsAnError) {
  OnNavigate([] {});
  Start("10ms key a");
  ASSERT_TRUE(Finishes());
  EXPECT_EQ(outcome_->exit_status(), 2);
  EXPECT_THAT(outcome_->complaints(), ElementsAre(HasSubstr("a:1: the load event never came")));
}

TEST_F(BrowserRole, ActionOnAPageThatIsNeverDrawnIsAnError) {
  OnNavigate([] {});
  Start("nav+1s click #a");
  ASSERT_TRUE(Finishes());
  EXPECT_THAT(outcome_->complaints(), ElementsAre(HasSubstr("drew no frame in which to find #a")));
}

TEST_F(BrowserRole, RendererThatBreaksOffItsChannelCountsAsCrashed) {
  OnNavigate([this] {
    renderer_.runner->PostAt(world_.clock().Now() + 1ms, "close", [this] {
      world_.process(1).activity().WhenIdle(nullptr);
      renderer_.endpoint.reset();
    });
  });
  Start();
  ASSERT_TRUE(Finishes());
  EXPECT_EQ(outcome_->exit_status(), 3);
  EXPECT_THAT(outcome_->complaints(), ElementsAre(HasSubstr("broke off its channel")));
}

TEST_F(BrowserRole, RendererThatAServiceHasDroppedIsEnded) {
  OnNavigate([this] { http_.Send([](auto&) {}); });
  loader_.on_message = [this](auto&) { network_.Send([](auto& out) { out.set_lost_client(1); }); };
  Start();
  ASSERT_TRUE(Finishes());
  EXPECT_THAT(outcome_->complaints(),
              ElementsAre(HasSubstr("sent the network process a malformed message")));
}

using Spoil = void (*)(proto::RendererToBrowser&);

class BadMessage : public BrowserRole, public testing::WithParamInterface<Spoil> {};

TEST_P(BadMessage, EndsItsRendererAndNothingElse) {
  OnNavigate([this] {
    renderer_.Send(GetParam());
    Log("not heard");
  });
  bystander_.on_message = [this](const proto::BrowserToRenderer& message) {
    if (!message.has_navigate()) return;
    bystander_.runner->PostAt(world_.clock().Now() + 1s, "later", [this] {
      bystander_.Send([](auto& out) {
        out.set_page(2);
        out.mutable_console()->set_text("alive");
      });
    });
  };
  Start("", 2);
  ASSERT_TRUE(Finishes());
  EXPECT_EQ(outcome_->exit_status(), 3);
  EXPECT_THAT(lines_, ElementsAre(HasSubstr("tab 1 crashed: the renderer process"), "alive"));
}

constexpr std::array<Spoil, 12> kSpoils = {
    [](auto&) {},
    [](auto& out) { out.mutable_flushed(); },
    [](auto& out) { out.mutable_page_closed()->set_url("http://localhost/"); },
    [](auto& out) { out.mutable_targets()->add_targets(); },
    [](auto& out) { out.mutable_exited(); },
    [](auto& out) { out.mutable_file_request()->set_path("/"); },
    [](auto& out) { out.mutable_console()->set_stream(proto::ConsoleMessage::NOTICE); },
    [](auto& out) { out.mutable_request_navigation()->set_url("file:///"); },
    [](auto& out) { out.mutable_storage_change()->mutable_item()->set_key("odd"); },
    [](auto& out) { out.mutable_connect_shared_worker()->set_url("http://site2.localhost/"); },
    [](auto& out) {
      out.mutable_request_navigation()->set_kind(proto::NAVIGATION_TRAVERSE);
      out.mutable_request_navigation()->set_delta(-1);
    },
    [](auto& out) {
      out.set_page(2);  // The other tab's.
      out.set_load_storage(proto::STORAGE_SESSION);
    },
};
INSTANTIATE_TEST_SUITE_P(BrowserRole, BadMessage, testing::ValuesIn(kSpoils));

}  // namespace
}  // namespace browser
