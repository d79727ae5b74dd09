// What the collector keeps and frees of the DOM.
#include <gtest/gtest.h>

#include "base/settings.h"
#include "base/simulated/world.h"
#include "proto/settings.pb.h"
#include "renderer_proc/dom/install.h"
#include "renderer_proc/dom/window.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/events/install.h"

namespace dom {
namespace {

// <x-counted>, of which the tests count how many exist.
class Counted : public HtmlElement {
 public:
  explicit Counted(const ElementInit& init) : HtmlElement(init) { ++alive; }
  ~Counted() override { --alive; }
  static inline int alive = 0;
};

class NoBrowser : public web::BrowserLink {
  void Send(std::string_view /*name*/, proto::RendererToBrowser& /*message*/) override {}
  void WaitForRoom() override {}
};

// Runs `steps` on a page's main thread, where script has `body` and `make()`.
void InPage(const std::function<void()>& steps) {
  proto::RunOptions options;
  *options.mutable_settings() = base::DefaultSettings();
  base::simulated::World world(options);
  base::Process& process = world.process(world.Launch(base::RoleKind::kRenderer, {}));
  threads::TimerThread timer_thread(process);
  threads::HttpThread http_thread(process);
  NoBrowser browser;
  web::AgentCluster cluster(browser);
  const web::Services services = {process, timer_thread, http_thread, browser, cluster};
  bool has_run = false;
  process.StartLoopThread("main", [&](base::Waiter& waiter) {
    web::Agent agent(services, waiter, 0);
    auto& window = script::NewGlobal<Window>(agent, "http://localhost/", base::TimePoint());
    web::InstallEvents();
    Install(window);
    window.RegisterElement("x-counted"_atom, MakeElement<Counted>);
    window.RunClassicScript({R"(
      var body = document.appendChild(document.createElement('body'));
      var make = () => document.createElement('x-counted');)"});
    steps();
    has_run = true;
  });
  world.RunUntilIdle();
  EXPECT_TRUE(has_run);
}

// Runs a script, then its microtasks, then the collector. Returns the script's last value.
std::string RunAndCollect(std::string_view text) {
  std::string result = "threw";
  Window::Current().loop().RunScript("test", {}, [&](const base::JsLane& lane) {
    result = script::Evaluate(lane, {text}).As<std::string>();
  });
  script::CollectGarbage();
  return result;
}

// A word left on the stack may look like a pointer, and keep a node or two.
constexpr int kFew = 5;

TEST(NodeLifetime, NodeInACycleWithItsListenerIsFreed) {
  InPage([] {
    RunAndCollect(R"(
      for (let i = 0; i < 100; i++) {
        const node = body.appendChild(make());
        node.addEventListener('ping', () => node.remove());
      })");
    EXPECT_EQ(Counted::alive, 100);
    RunAndCollect("while (body.firstChild) body.firstChild.dispatchEvent(new Event('ping'));");
    EXPECT_LT(Counted::alive, kFew);
  });
}

TEST(NodeLifetime, WrapperKeepsItsPropertiesAndListeners) {
  InPage([] {
    RunAndCollect(R"(
      var heard = 0;
      body.appendChild(make()).note = 'kept';
      body.firstChild.classList.note = 'too';
      body.firstChild.addEventListener('ping', () => heard++);)");
    EXPECT_EQ(RunAndCollect(R"(
      body.firstChild.dispatchEvent(new Event('ping'));
      [body.firstChild.note, body.firstChild.classList.note, heard].join())"),
              "kept,too,1");
  });
}

TEST(NodeLifetime, OneNodeKeepsItsDetachedTree) {
  InPage([] {
    RunAndCollect(R"(
      var leaves = Array.from({length: 100}, () => {
        const root = make();
        root.append(make(), make());
        return root.lastChild;
      });)");
    EXPECT_EQ(Counted::alive, 300);
    RunAndCollect("leaves = null");
    EXPECT_LT(Counted::alive, 3 * kFew);
  });
}

TEST(NodeLifetime, ObserversCollectionsAndRangesKeepNoRemovedNode) {
  InPage([] {
    RunAndCollect(R"(
      var all = body.getElementsByTagName('*'), range = new Range();
      var observer = new MutationObserver(() => {});
      observer.observe(body, {childList: true, subtree: true});
      for (let i = 0; i < 100; i++) {
        body.append(make());
        observer.observe(all[0], {attributes: true});
        range.selectNodeContents(all[0]);
        all[0].remove();
      })");
    EXPECT_LT(Counted::alive, kFew);
  });
}

TEST(NodeLifetime, ObservedNodeKeepsItsObserver) {
  InPage([] {
    RunAndCollect(
        "var heard = 0; new MutationObserver(() => heard++).observe(body, {attributes: true})");
    RunAndCollect("body.id = 'changed'");
    EXPECT_EQ(RunAndCollect("heard"), "1");
  });
}

}  // namespace
}  // namespace dom
