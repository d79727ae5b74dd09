#include "script/engine.h"

#include <gmock/gmock.h>

#include "script/test_engine.h"

namespace script {
namespace {

class EngineTest : public testing::Test, protected TestEngine {
 protected:
  using TestEngine::Run;

  static std::string PlaceOfError(const Source& source) {
    try {
      Evaluate(base::JsLane("test"), source);
    } catch (const Exception& exception) {
      const Location place = exception.location();
      return place.url + ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
    }
    return "no error";
  }
};

TEST_F(EngineTest, ErrorsKnowTheirPlace) {
  EXPECT_EQ(PlaceOfError({"\n  throw new Error('x')", "a.js"}), "a.js:2:9");
  EXPECT_EQ(PlaceOfError({"\nlet x = ;", "a.html", 10}), "a.html:11:9");
  EXPECT_EQ(PlaceOfError({"missing", "a.html", 3, 9}), "a.html:3:9");
}

TEST_F(EngineTest, EndlessRecursionIsAnError) {
  EXPECT_EQ(Run("function f() { f() } try { f() } catch { 'caught' }"), "caught");
}

TEST_F(EngineTest, InterruptEndsScriptAndCannotBeCaught) {
  engine().RequestInterrupt();
  EXPECT_THROW(Run("for (;;) try { for (;;); } catch {}"), Terminated);
}

TEST_F(EngineTest, PromiseJobsSayWhatTheyRun) {
  Run("Promise.resolve().then(function first() {});\n"
      "Promise.reject().catch(function second() {});\n"
      "(async function third() { await 0 })();\n"
      "Promise.resolve().catch(() => {});\n"
      "Promise.resolve({then: function fifth() {}});");
  std::vector<std::string> seen;
  for (MicrotaskQueue& queue = engine().microtasks(); !queue.empty();) {
    const auto [name, detail] = queue.DescribeOldest();
    seen.push_back(name + (": " + detail));
    queue.RunOldest(base::JsLane("test"));
  }
  EXPECT_THAT(seen, testing::ElementsAre("then: first test.js:1", "catch: second test.js:2",
                                         "await: third test.js:3",
                                         "pass result on: ", "adopt thenable: fifth test.js:5"));
}

TEST_F(EngineTest, ModulesAreLinkedAsTheHostSays) {
  auto& library = New<Module>(Source{"export const answer = 42", "library.js"});
  auto& main = New<Module>(Source{"import {answer} from 'lib'; export default answer", "main.js"});
  EXPECT_THAT(main.requests(), testing::ElementsAre("lib"));
  main.SetImport("lib", library);
  main.Link();
  EXPECT_EQ(main.Evaluate(base::JsLane("test")).state(), Promise::State::kFulfilled);
  EXPECT_EQ(main.Namespace().Get("default").As<int>(), 42);
}

}  // namespace
}  // namespace script
