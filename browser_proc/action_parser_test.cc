#include "browser_proc/action_parser.h"

#include <gmock/gmock.h>

#include "base/time.h"

namespace browser {
namespace {

using namespace std::chrono_literals;
using proto::Action;
using testing::ElementsAre;

Action ParseOne(std::string_view line) { return ParseActions(line, "a").value().at(0); }

std::string ErrorOf(std::string_view text) {
  return std::string(ParseActions(text, "f.actions").status().message());
}

TEST(ParseActions, ReadsTimesFromLoadAndFromNavigation) {
  EXPECT_EQ(base::Duration(ParseOne("1.5s wheel -40").time()), 1500ms);
  EXPECT_EQ(ParseOne("1.5s wheel -40").wheel_delta(), -40);
  EXPECT_FALSE(ParseOne("0 key a").from_navigation());
  EXPECT_TRUE(ParseOne("nav+20ms key a").from_navigation());
  EXPECT_EQ(base::Duration(ParseOne("nav+20ms key a").time()), 20ms);
}

TEST(ParseActions, TellsCommentsFromIdsAndText) {
  EXPECT_EQ(ParseOne("#1ms click #no\n1ms click ul > #a  # the first").selector(), "ul > #a");
  EXPECT_THAT(ParseOne("1ms type #q C# #1 # why").keys(), ElementsAre("C", "#", " ", "#", "1"));
  EXPECT_THAT(ParseOne("1ms key #").keys(), ElementsAre("#"));
}

TEST(ParseActions, TypesTextAsItIsWritten) {
  const Action action = ParseOne("1ms type every 120ms 'form input' \"é中\"");
  EXPECT_EQ(action.selector(), "form input");
  EXPECT_EQ(base::Duration(action.key_interval()), 120ms);
  EXPECT_THAT(action.keys(), ElementsAre("\"", "é", "中", "\""));
  EXPECT_EQ(ParseOne("1ms type [name='a b'] x").selector(), "[name='a b']");
}

TEST(ParseActions, ReadsNamedKeysAndModifiers) {
  EXPECT_THAT(ParseOne("1ms key Space").keys(), ElementsAre(" "));
  EXPECT_THAT(ParseOne("1ms key Control+Shift+Tab").keys(), ElementsAre("Control+Shift+Tab"));
  EXPECT_THAT(ParseOne("1ms key Control++").keys(), ElementsAre("Control++"));
}

TEST(ParseActions, ReadsFaultsTabsAndPointerSteps) {
  const Action stop = ParseOne("1ms stop renderer 2");
  EXPECT_EQ(std::tuple(stop.verb(), stop.role(), stop.tab()),
            std::tuple(Action::STOP, "renderer", 2U));
  const Action up = ParseAction("mouse up 3.5 4").value();
  EXPECT_EQ(std::tuple(up.verb(), up.x(), up.y()), std::tuple(Action::MOUSE_UP, 3.5F, 4.0F));
  for (const char* line : {"kill", "kill browser", "kill gpu 2", "tab", "tab 0", "hide now",
                           "mouse down 1", "mouse press 1 2", "mouse up 1 2 3"}) {
    EXPECT_FALSE(ParseAction(line).ok()) << line;
  }
}

TEST(ParseActions, ReadsFilesAsEditorsSaveThem) {
  const auto clean = ParseActions("1ms type #a b\n\n2ms key c\n", "f").value();
  for (const char* saved : {"\xEF\xBB\xBF"
                            "1ms type #a b\r\n\r\n2ms key c",
                            "  1ms\ttype #a b \r \r2ms   key c\r"}) {
    const auto actions = ParseActions(saved, "f").value();
    ASSERT_EQ(actions.size(), 2);
    EXPECT_EQ(actions[0].SerializeAsString(), clean[0].SerializeAsString());
    EXPECT_EQ(actions[1].SerializeAsString(), clean[1].SerializeAsString());
  }
}

TEST(ParseActions, NamesTheCauseAndThePlace) {
  EXPECT_EQ(ErrorOf("\n1ms clik #a"),
            "f.actions:2: there is no action \"clik\"; did you mean click?");
  EXPECT_EQ(ErrorOf("100 click #a"), "f.actions:1: \"100\" is not a time such as 250ms or 1.5s");
  EXPECT_EQ(ErrorOf("1ms key enter"),
            "f.actions:1: there is no key \"enter\"; did you mean Enter?");
  EXPECT_EQ(ErrorOf("1ms type #a caf\xE9"),
            "f.actions:1: this is not UTF-8 text; save the file as UTF-8");
  EXPECT_THAT(ErrorOf("1ms\u00A0key\u00A0a"), testing::HasSubstr("no-break spaces"));
  for (const char* line : {"-1ms key a", "1ms", "1ms click", "1ms type #a", "1ms type every #a b",
                           "1ms wheel down", "1ms wheel inf", "1ms key", "1ms key Shift+"}) {
    EXPECT_THAT(ErrorOf(line), testing::StartsWith("f.actions:1: ")) << line;
  }
}

}  // namespace
}  // namespace browser
