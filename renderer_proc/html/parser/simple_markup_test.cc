#include "renderer_proc/html/parser/simple_markup.h"

#include <gtest/gtest.h>

#include <random>

#include "base/strings.h"

namespace html {
namespace {

std::string Describe(const std::vector<Token>& tokens) {
  std::string text;
  for (const Token& token : tokens) {
    base::StrAppend(text, "[", static_cast<int>(token.kind), token.name.ToString(), token.text);
    for (const auto& [name, value] : token.attributes) {
      base::StrAppend(text, " ", name.ToString(), "=", value);
    }
    text += ']';
  }
  return text;
}

// Mostly well nested, with now and then a piece that needs mending.
class MarkupMaker {
 public:
  explicit MarkupMaker(int seed) : random_(seed) {}

  std::string Pick(std::string_view choices) {
    const std::vector<std::string_view> all = base::Split(choices, '|');
    return std::string(all[random_() % all.size()]);
  }

  std::string Make(const std::string& parent, int depth) {
    std::string markup;
    for (int count = depth > 0 ? static_cast<int>(random_() % 3) : 0; count > 0; --count) {
      if (random_() % 4 == 0) {
        markup +=
            Pick(" |\n|x|a &amp; b|&lt;é& |<!--c-->|<!---->|<br>|<img a/>|&copy;|<!-->-->|</p>|<");
        continue;
      }
      const std::string name = Pick(random_() % 8 == 0 ? "td|tr|tbody|li" : ChildrenOf(parent));
      base::StrAppend(markup, "<", name, Pick("||| a=b| a='>' b| a=\"&quot;\" | a=1 a=2| a=b/| /"),
                      ">", Make(name, depth - 1), random_() % 16 == 0 ? "" : "</" + name + ">");
    }
    return markup;
  }

 private:
  static std::string_view ChildrenOf(const std::string& parent) {
    if (parent == "table") return "tbody|thead";
    if (parent == "tbody" || parent == "thead") return "tr";
    return parent == "tr" ? "td|th" : "div|p|span|b|b|a|button|ul|li|h1|h2|table|label|main";
  }

  std::mt19937 random_;
};

TEST(SimpleMarkup, GivesWhatGumboGivesOrNothing) {
  constexpr int kRuns = 10000;
  int long_ones_taken = 0;
  for (int seed = 0; seed < kRuns; ++seed) {
    MarkupMaker maker(seed);
    const std::string name = maker.Pick("div|p|a|ul|li|h1|button|table|tbody|tr|td|body|template");
    const dom::QualifiedName context{dom::Atom(name), dom::HtmlNamespace()};
    const std::string markup = maker.Make(name, 5);
    const std::optional<std::vector<Token>> tokens = TokenizeSimpleMarkup(markup, context);
    if (!tokens) continue;
    if (tokens->size() > 4) ++long_ones_taken;
    ASSERT_EQ(Describe(*tokens), Describe(TokenizeFragment(markup, context, Scripting::kEnabled)))
        << "seed " << seed << ", in <" << name << ">: " << markup;
  }
  EXPECT_GT(long_ones_taken, kRuns / 50);
}

}  // namespace
}  // namespace html
