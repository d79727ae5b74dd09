#include "net/routes_file.h"

#include <gmock/gmock.h>

namespace net {
namespace {

using testing::StartsWith;

std::string ErrorOf(const std::string& text) {
  return std::string(ParseRoutes(text, "r.toml").status().message());
}

TEST(RoutesFile, AnErrorNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> third_lines = {
      {"dealy = '1s'", "unknown key `dealy`"},
      {"delay = 300", "`delay` must be a duration with its unit"},
      {"delay = '-1s'", "`delay` must be a duration with its unit"},
      {"status = 99", "`status` must be a whole number from 200 to 599"},
      {"times = 0", "`times` must be"},
      {"method = 'GET POST'", "`method` must be one word"},
      {"headers = { 'a b' = 'c' }", "`a b` is not a valid header"},
      {"query = 'a=b'", "`query` must be {"},
      {"fail = true", "`fail` must be \"refused\""},
      {"file = 'no such file'", "cannot read the file /"},
      {"chunk_delay = '1s'", "`chunk_delay` needs `chunks`"},
      {"body = unquoted", "Error while parsing"},
  };
  for (const auto& [line, cause] : third_lines) {
    EXPECT_THAT(ErrorOf("[[route]]\npath = '/'\n" + line), StartsWith("r.toml:3: " + cause));
  }
  EXPECT_THAT(ErrorOf("\n[[route]]\nbody = ''"), StartsWith("r.toml:2: a route needs either"));
  EXPECT_THAT(ErrorOf("[[route]]\npath = '/a?b=c'"), StartsWith("r.toml:2: write the query apart"));
  EXPECT_THAT(ErrorOf("[[routes]]\npath = '/'"), StartsWith("r.toml:1: unexpected `routes`"));
}

TEST(RoutesFile, AByteOrderMarkAndCrLfChangeNothing) {
  const auto clean = ParseRoutes("[[route]]\npath = '/'\nbody = '''\na\nb'''\n", "r.toml");
  const auto saved =
      ParseRoutes("\xEF\xBB\xBF[[route]]\r\npath = '/'\r\nbody = '''\r\na\r\nb'''\r\n", "r.toml");
  EXPECT_EQ(saved.value().SerializeAsString(), clean.value().SerializeAsString());
  EXPECT_EQ(clean->routes(0).chunks(0), "a\nb");
}

}  // namespace
}  // namespace net
