// tests/conformance/network compares single URLs with Chromium.
#include "net/url.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace net {
namespace {

// The network process parses again what a renderer serialised, and both must mean the same.
TEST(Url, ParsingItsOwnSerialisationChangesNothing) {
  constexpr std::array kPieces = {
      "http:", "file:", "x:", "blob:", "/", "//", "\\", ".",  "..", "%2e", "a", "B",  "é", "\xFF",
      "1",     "0x",    "80", ":",     "@", "[",  "]",  "::", "?",  "#",   "%", "\t", "'", "|"};
  const Url base = *Url::Parse("https://u@host:1/a/b?q");
  std::mt19937 random(1);
  int valid = 0;
  for (int i = 0; i < 20000; ++i) {
    std::string text;
    for (size_t count = random() % 9; count > 0; --count)
      text += kPieces[random() % kPieces.size()];
    const std::optional<Url> url = base.Resolve(text);
    if (!url) continue;
    ++valid;
    const std::optional<Url> again = Url::Parse(url->href());
    ASSERT_TRUE(again == url) << text << " gave " << url->href();
  }
  EXPECT_GT(valid, 10000);
}

}  // namespace
}  // namespace net
