#include "net/routes_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "absl/strings/str_join.h"
#include "base/strings.h"
#include "base/units.h"
#include "net/header_list.h"
#include "net/mime_type.h"
#include "net/percent_encoding.h"
#include "net/url.h"

namespace net {
namespace {

namespace fs = std::filesystem;
using Route = proto::Routes::Route;

// The routes travel in one message.
constexpr size_t kMaxFileSize = size_t{2} << 20;

constexpr auto kKeys = std::to_array<std::string_view>(
    {"method", "path", "url", "query", "times", "delay", "status", "headers", "body", "json",
     "file", "chunks", "chunk_delay", "fail", "cors"});

[[noreturn]] void Reject(const toml::node& where, const std::string& cause) {
  throw toml::parse_error(cause.c_str(), where.source());
}

template <typename T>
T Expect(const toml::node& node, std::string_view key, std::string_view wanted) {
  std::optional<T> value = node.value_exact<T>();
  if (!value) Reject(node, base::StrCat("`", key, "` must be ", wanted));
  return std::move(*value);
}

std::string ReadText(const toml::node& node, std::string_view key) {
  return Expect<std::string>(node, key, "text in quotes");
}

int ReadNumber(const toml::node& node, std::string_view key, int min, int max) {
  const std::string wanted = base::StrCat("a whole number from ", min, " to ", max);
  const auto number = Expect<int64_t>(node, key, wanted);
  if (number < min || number > max) Reject(node, base::StrCat("`", key, "` must be ", wanted));
  return static_cast<int>(number);
}

int64_t ReadDuration(const toml::node& node, std::string_view key) {
  constexpr std::string_view kWanted = "a duration with its unit, such as \"250ms\"";
  const auto duration = base::ParseDuration(Expect<std::string>(node, key, kWanted));
  if (!duration) Reject(node, base::StrCat("`", key, "` must be ", kWanted));
  return duration->count();
}

// toml++ sorts a table's keys. These are in the order of the file.
std::vector<std::pair<std::string, const toml::node*>> EntriesOf(const toml::table& table) {
  std::vector<std::pair<std::string, const toml::node*>> entries;
  for (const auto& [key, value] : table) entries.emplace_back(key.str(), &value);
  std::ranges::sort(entries, [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  return entries;
}

std::string ToJson(const toml::node& node) {
  std::vector<std::string> items;
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, value] : EntriesOf(*table)) {
      items.push_back(ToJson(toml::value(key)) + ':' + ToJson(*value));
    }
    return '{' + absl::StrJoin(items, ",") + '}';
  }
  if (const toml::array* array = node.as_array()) {
    for (const toml::node& item : *array) items.push_back(ToJson(item));
    return '[' + absl::StrJoin(items, ",") + ']';
  }
  std::ostringstream text;
  text << toml::json_formatter(node);
  return text.str();
}

void ReadPairs(const toml::node& node, std::string_view key,
               google::protobuf::RepeatedPtrField<proto::Header>& pairs) {
  if (!node.is_table()) Reject(node, base::StrCat("`", key, "` must be { name = \"value\", ... }"));
  for (const auto& [name, value] : EntriesOf(*node.as_table())) {
    proto::Header& pair = *pairs.Add();
    pair.set_name(name);
    pair.set_value(value->is_integer() || value->is_boolean() ? ToJson(*value)
                                                              : ReadText(*value, name));
    if (key == "headers" && (!IsToken(name) || !IsHeaderValue(pair.value()))) {
      Reject(*value, base::StrCat("`", name, "` is not a valid header"));
    }
  }
}

void ReadAddress(const toml::table& table, Route& route) {
  const toml::node* path = table.get("path");
  const toml::node* url = table.get("url");
  if ((path == nullptr) == (url == nullptr)) Reject(table, "a route needs either `path` or `url`");
  const toml::node& node = path ? *path : *url;
  const std::string text = ReadText(node, path ? "path" : "url");
  if (text.find_first_of("?#") != std::string::npos) {
    Reject(node, "write the query apart, as in query = { name = \"value\" }, and no fragment");
  }
  if (path) {
    if (!text.starts_with('/')) Reject(node, "`path` must start with /; `url` takes a whole URL");
    route.set_path(PercentDecode(text));
    return;
  }
  const std::optional<Url> parsed = Url::Parse(text);
  if (!parsed || !parsed->IsHttp() || parsed->host().find('%') != std::string::npos) {
    Reject(node, "`url` must be an http or https URL, with no * in its host");
  }
  route.set_origin(parsed->origin());
  route.set_path(PercentDecode(parsed->pathname()));
}

void ReadMatch(const toml::table& table, Route& route) {
  ReadAddress(table, route);
  if (const toml::node* node = table.get("method")) {
    route.set_method(base::ToUpper(ReadText(*node, "method")));
    if (!IsToken(route.method())) Reject(*node, "`method` must be one word, such as \"POST\"");
  }
  if (const toml::node* node = table.get("query"))
    ReadPairs(*node, "query", *route.mutable_query());
  if (const toml::node* node = table.get("times")) {
    route.set_times(ReadNumber(*node, "times", 1, std::numeric_limits<int>::max()));
  }
}

std::string ReadFailure(const toml::node& node) {
  static constexpr auto kErrors = std::to_array<std::pair<std::string_view, const char*>>(
      {{"refused", "net::ERR_CONNECTION_REFUSED"},
       {"reset", "net::ERR_CONNECTION_RESET"},
       {"timeout", "net::ERR_TIMED_OUT"},
       {"offline", "net::ERR_INTERNET_DISCONNECTED"}});
  for (const auto& [name, error] : kErrors) {
    if (node.value<std::string_view>() == name) return error;
  }
  Reject(node, R"(`fail` must be "refused", "reset", "timeout" or "offline")");
}

// Returns whether the route has a body.
bool ReadBody(const toml::table& table, const fs::path& folder, Route& route) {
  const auto count = std::ranges::count_if(std::array{"body", "json", "file", "chunks"},
                                           [&](const char* key) { return table.contains(key); });
  if (count > 1) Reject(table, "a route takes only one of `body`, `json`, `file` and `chunks`");
  if (const toml::node* node = table.get("file")) {
    route.set_file(fs::absolute(folder / ReadText(*node, "file")));
    std::error_code error;
    if (!fs::is_regular_file(route.file(), error) || !std::ifstream(route.file())) {
      Reject(*node, "cannot read the file " + route.file());
    }
    return true;
  }
  if (count == 0) return false;

  if (const toml::node* body = table.get("body")) route.add_chunks(ReadText(*body, "body"));
  const toml::node* json = table.get("json");
  if (json) route.add_chunks(json->is_string() ? ReadText(*json, "json") : ToJson(*json));
  if (const toml::node* node = table.get("chunks")) {
    if (!node->is_array()) Reject(*node, R"(`chunks` must be a list, such as ["a", "b"])");
    for (const toml::node& chunk : *node->as_array()) route.add_chunks(ReadText(chunk, "chunks"));
  }
  // The route's own headers come later, and so replace this.
  proto::Header& type = *route.add_headers();
  type.set_name("Content-Type");
  type.set_value(std::string(ContentTypeForFile(json ? ".json" : ".txt")));
  return true;
}

Route ReadRoute(const toml::table& table, const fs::path& folder) {
  for (const auto& [key, value] : EntriesOf(table)) {
    if (std::ranges::find(kKeys, key) != kKeys.end()) continue;
    auto append = [](std::string* out, std::string_view name) { *out += name; };
    Reject(*value, base::StrCat("unknown key `", key, "`; a route has ",
                                absl::StrJoin(kKeys, ", ", append)));
  }
  Route route;
  ReadMatch(table, route);
  if (ReadBody(table, folder, route)) route.set_status(200);
  if (const auto* node = table.get("status"))
    route.set_status(ReadNumber(*node, "status", 200, 599));
  if (const auto* node = table.get("headers"))
    ReadPairs(*node, "headers", *route.mutable_headers());
  if (const auto* node = table.get("delay")) route.set_delay(ReadDuration(*node, "delay"));
  if (const auto* node = table.get("fail")) route.set_error(ReadFailure(*node));
  if (const auto* node = table.get("chunk_delay")) {
    if (!table.contains("chunks")) Reject(*node, "`chunk_delay` needs `chunks`");
    route.set_chunk_delay(ReadDuration(*node, "chunk_delay"));
  }
  // A route that only delays a real server's answer must not open that server to other origins.
  const toml::node* cors = table.get("cors");
  const bool answers = route.status() != 0 || !route.error().empty();
  route.set_cors(cors ? Expect<bool>(*cors, "cors", "true or false") : answers);
  return route;
}

}  // namespace

absl::StatusOr<proto::Routes> ParseRoutes(std::string_view text, const std::string& file_name) {
  if (text.size() > kMaxFileSize) {
    return absl::InvalidArgumentError(file_name + ": over 2 MiB; give large bodies with `file`");
  }
  try {
    proto::Routes routes;
    const toml::table document = toml::parse(text);
    for (const auto& [key, list] : EntriesOf(document)) {
      if (key != "route" || !list->is_array_of_tables()) {
        Reject(*list, base::StrCat("unexpected `", key, "`; start each route with [[route]]"));
      }
      for (const toml::node& table : *list->as_array()) {
        *routes.add_routes() = ReadRoute(*table.as_table(), fs::path(file_name).parent_path());
      }
    }
    return routes;
  } catch (const toml::parse_error& error) {
    return absl::InvalidArgumentError(
        base::StrCat(file_name, ":", error.source().begin.line, ": ", error.description()));
  }
}

}  // namespace net
