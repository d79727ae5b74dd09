#include "script/bindings.h"

#include <gtest/gtest.h>

#include <map>

#include "script/test_engine.h"

namespace script {
namespace {

int live_boxes = 0;

struct BoxOptions {
  int size = 1;
  void ReadFrom(const Dictionary& options) { options.Read("size", size); }
};

struct Box : Object {
  static const Interface<Box> kInterface;
  explicit Box(BoxOptions options = {}) : size(options.size) { ++live_boxes; }
  ~Box() override { --live_boxes; }
  void Trace(Tracer& tracer) const override { tracer.Visit(inner, held); }
  bool HasPendingActivity() const override { return is_busy; }

  int size;
  bool is_busy = false;
  Box* inner = nullptr;
  Traced held;
};

const Interface<Box> Box::kInterface("Box", nullptr, [](Members& members) {
  members.Constructor<Box, BoxOptions>();
  members.Constant("EMPTY", 0);
  members.Field("size", &Box::size);
  members.Attribute(
      "inner", [](Box& self) { return self.inner; }, [](Box& self, Box* box) { self.inner = box; });
  members.Attribute(
      "held", [](Box& self) { return self.held; },
      [](Box& self, const Value& value) { self.held = value; });
  members.Method("work", [](Box& self, bool busy) { self.is_busy = busy; });
  members.Method("put", [](Box& self, Box& box) { self.inner = &box; });
  members.Static("join", [](std::string_view glue, const Rest<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) text += part + std::string(glue);
    return text;
  });
  members.Static("wrap", [](int32_t number, std::optional<uint16_t> small) {
    return std::vector<double>{static_cast<double>(number), small ? *small : -1.0};
  });
  members.Static("later", [](Box& /*box*/) { return Promise::Resolved(); });
  members.Static("refuse", [] { throw DomException("NotFoundError", "It is gone."); });
});

struct Shelf : Object {
  static const Interface<Shelf> kInterface;
  std::map<std::string, std::string> labels;
};

const Interface<Shelf> Shelf::kInterface("Shelf", nullptr, [](Members& members) {
  const auto length = [](Shelf&) { return 3; };
  members.Constructor<Shelf>();
  members.Attribute("length", length);
  members.Indexed(length, [](Shelf&, size_t index) {
    return index < 3 ? std::optional(index * 10) : std::nullopt;
  });
  members.Named({
      .names =
          [](Object& self) {
            std::vector<std::string> names;
            for (const auto& [name, text] : static_cast<Shelf&>(self).labels) names.push_back(name);
            return names;
          },
      .get = [](Object& self, const std::string& name) -> std::optional<Value> {
        const auto& labels = static_cast<Shelf&>(self).labels;
        if (!labels.contains(name)) return std::nullopt;
        return Value::From(labels.at(name));
      },
      .set =
          [](Object& self, const std::string& name, const Value& value) {
            static_cast<Shelf&>(self).labels[name] = value.As<std::string>();
          },
      .remove = [](Object& self,
                   const std::string& name) { static_cast<Shelf&>(self).labels.erase(name); },
  });
});

struct Room : Object {
  static const Interface<Room> kInterface;
};

const Interface<Room> Room::kInterface("Room", nullptr, [](Members& members) {
  members.Attribute("width", [](Room&) { return 800; });
  members.Named({.get = [](Object&, const std::string& name) -> std::optional<Value> {
    return name == "door" ? std::optional(Value::From("open")) : std::nullopt;
  }});
});

class Bindings : public testing::Test, protected TestEngine {
 protected:
  Bindings() {
    NewGlobal<Room>();
    Expose(Box::kInterface, Shelf::kInterface);
  }
  using TestEngine::Run;

  // A few may look alive, from stale words on the stack.
  static int BoxesAfterCollecting() {
    CollectGarbage();
    return live_boxes / 100 * 100;
  }
};

TEST_F(Bindings, ArgumentsAreConvertedAsWebIdlSays) {
  EXPECT_EQ(Run("Box.wrap(2 ** 32 + 5.9, '65537')"), "5,1");
  EXPECT_EQ(Run("Box.wrap(NaN, undefined)"), "0,-1");
  EXPECT_EQ(Run("Box.join('é', 1, null, '\\u{1F600}')"), "1énullé\U0001F600é");
  EXPECT_EQ(Run("[new Box().size, new Box(null).size, new Box({size: '7'}).size]"), "1,1,7");
  EXPECT_EQ(Run("[Box.length, Box.wrap.length, Box.join.length]"), "0,1,1");
}

TEST_F(Bindings, ArgumentsAreConvertedFromLeftToRight) {
  EXPECT_EQ(Run("let seen = ''; const spy = n => ({valueOf() { seen += n; return n }});"
                "Box.wrap(spy(1), spy(2)); seen"),
            "12");
}

TEST_F(Bindings, ErrorsNameTheMemberAsChromiumDoes) {
  EXPECT_EQ(Run("new Box().put({})"),
            "TypeError: Failed to execute 'put' on 'Box': parameter 1 is not of type 'Box'.");
  EXPECT_EQ(
      Run("new Box().put()"),
      "TypeError: Failed to execute 'put' on 'Box': 1 argument required, but only 0 present.");
  EXPECT_EQ(Run("Box.prototype.put.call(new Shelf, new Box)"), "TypeError: Illegal invocation");
  EXPECT_EQ(Run("try { Box.refuse() } catch (e) { [e instanceof Error, e.code, e] }"),
            "true,8,NotFoundError: Failed to execute 'refuse' on 'Box': It is gone.");
}

TEST_F(Bindings, MethodThatReturnsAPromiseRejectsInsteadOfThrowing) {
  Run("var promise = Box.later(1)");
  EXPECT_EQ(Promise(Global().Get("promise")).state(), Promise::State::kRejected);
}

TEST_F(Bindings, ScriptCanSubclassAnInterface) {
  EXPECT_EQ(Run("class Crate extends Box { get twice() { return 2 * this.size } }"
                "const crate = new Crate({size: 4}); [crate.twice, crate instanceof Box, crate]"),
            "8,true,[object Box]");
}

TEST_F(Bindings, IndexedAndNamedPropertiesComeFromTheObject) {
  EXPECT_EQ(Run("const shelf = new Shelf; [...shelf, shelf[3], 2 in shelf]"), "0,10,20,,true");
  EXPECT_EQ(Run("shelf.a = 1; shelf.b = 2; delete shelf.a; Object.entries(shelf).join(' ')"),
            "0,0 1,10 2,20 b,2");
}

TEST_F(Bindings, GlobalsAreOrdinaryPropertiesOnceNamed) {
  EXPECT_EQ(Run("[Object.keys(globalThis), width, door, typeof window]"),
            "width,800,open,undefined");
  EXPECT_EQ(Run("var width = 1; let door = 2; delete globalThis.Box; [width, door, typeof Box]"),
            "1,2,undefined");
}

TEST_F(Bindings, ExtensionReachesExistingObjects) {
  Run("var box = new Box");
  Extend(Box::kInterface,
         [](Members& members) { members.Method("hi", [](Box&) { return "hi"; }); });
  EXPECT_EQ(Run("box.hi()"), "hi");
}

TEST_F(Bindings, CycleThroughAClosureIsFreed) {
  Run("var boxes = Array.from({length: 1000}, () => { const b = new Box; b.held = () => b; return "
      "b })");
  EXPECT_EQ(BoxesAfterCollecting(), 1000);
  Run("boxes = null");
  EXPECT_EQ(BoxesAfterCollecting(), 0);
}

TEST_F(Bindings, WrapperKeepsItsIdentityWhileOnlyCppPointsToIt) {
  Run("var outer = new Box; outer.put(new Box); outer.inner.note = 'kept'; outer.held = {a: [1]}");
  CollectGarbage();
  EXPECT_EQ(Run("outer.inner.note + outer.held.a"), "kept1");
}

TEST_F(Bindings, PendingActivityRootsAndTheStackKeepObjectsAlive) {
  Run("for (let i = 0; i < 100; i++) new Box().work(true)");
  std::vector<Root<Box>> roots(100);
  for (Root<Box>& root : roots) root = New<Box>();
  Box& local = New<Box>();
  const Weak<Box> weak(local);
  EXPECT_EQ(BoxesAfterCollecting(), 200);
  EXPECT_EQ(weak.get(), &local);
  roots.clear();
  EXPECT_EQ(BoxesAfterCollecting(), 100);
}

TEST_F(Bindings, LongChainIsTracedWithoutRecursion) {
  Run("var head = null; for (let i = 0; i < 5e5; i++) { const b = new Box; b.inner = head; head = "
      "b }");
  EXPECT_EQ(BoxesAfterCollecting(), 500'000);
}

}  // namespace
}  // namespace script
