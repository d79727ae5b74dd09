#include "base/settings.h"

#include <gmock/gmock.h>

#include "base/time.h"

namespace base {
namespace {

using testing::HasSubstr;

std::string ErrorOf(std::string_view name, std::string_view value) {
  proto::Settings settings;
  return std::string(ApplySetting(settings, name, value).message());
}

TEST(Settings, DefaultsComeFromTheProtoFile) {
  EXPECT_EQ(Duration(DefaultSettings().hang().timeout()), 15s);
  EXPECT_EQ(DefaultSettings().display().refresh_rate(), 60);
  EXPECT_TRUE(DefaultSettings().dialog().accept());
}

TEST(Settings, EveryKindOfValueIsReadAsPeopleWriteIt) {
  proto::Settings settings = DefaultSettings();
  for (const auto& [name, value] : {std::pair("network.rtt", "1.5s"),
                                    {"network.download", "1.5MiB"},
                                    {"network.upload", "20kB"},
                                    {"network.preset", "Slow-4G"},
                                    {"display.refresh_rate", "59.94"},
                                    {"display.width", "320"},
                                    {"dialog.accept", "false"}}) {
    EXPECT_TRUE(ApplySetting(settings, name, value).ok()) << name;
  }
  EXPECT_EQ(Duration(settings.network().rtt()), 1500ms);
  EXPECT_EQ(settings.network().download(), 3 << 19);
  EXPECT_EQ(settings.network().upload(), 20'000);
  EXPECT_EQ(settings.network().preset(), proto::Settings::Network::PRESET_SLOW_4G);
  EXPECT_EQ(settings.display().refresh_rate(), 59.94);
  EXPECT_EQ(settings.display().width(), 320);
  EXPECT_FALSE(settings.dialog().accept());
}

TEST(Settings, BadValueIsToldWhatWouldDo) {
  EXPECT_THAT(ErrorOf("network.rtt", "40"), HasSubstr("takes a duration, with a unit"));
  EXPECT_THAT(ErrorOf("network.rtt", "-1ms"), HasSubstr("takes a duration"));
  EXPECT_THAT(ErrorOf("network.rtt", "inf"), HasSubstr("takes a duration"));
  EXPECT_THAT(ErrorOf("network.download", "8Mb"), HasSubstr("takes a size"));
  EXPECT_THAT(ErrorOf("ipc.latency", "11s"), HasSubstr("up to 10s"));
  EXPECT_THAT(ErrorOf("display.refresh_rate", "0"), HasSubstr("from 1 to 1000"));
  EXPECT_THAT(ErrorOf("display.refresh_rate", "nan"), HasSubstr("from 1 to 1000"));
  EXPECT_THAT(ErrorOf("display.width", "1.5"), HasSubstr("whole number"));
  EXPECT_THAT(ErrorOf("network.cache", "hot"), HasSubstr("cold | warm | off"));
}

TEST(Settings, UnknownNameGetsTheNearest) {
  EXPECT_THAT(ErrorOf("netwrok.rtt", "1ms"), HasSubstr("did you mean network.rtt?"));
  EXPECT_THAT(ErrorOf("rtt", "1ms"), HasSubstr("did you mean network.rtt?"));
  EXPECT_THAT(ErrorOf("colour", "red"), HasSubstr("`browsersim settings` lists them"));
}

}  // namespace
}  // namespace base
