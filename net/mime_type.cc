#include "net/mime_type.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_replace.h"
#include "base/strings.h"

namespace net {
namespace {

// Takes what comes before the first of `stops` from the front of `text`.
std::string_view TakeUntil(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

std::string TakeQuoted(std::string_view& text) {
  std::string value;
  size_t i = 1;
  for (; i < text.size() && text[i] != '"'; ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) ++i;
    value += text[i];
  }
  text.remove_prefix(i);
  return value;
}

std::string_view TrimEnd(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kHttpWhitespace) + 1);
}

// `text` starts at a semicolon, and is left at the next one.
std::optional<Header> TakeParameter(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kHttpWhitespace, 1)));
  Header parameter = {.name = base::ToLower(TakeUntil(text, ";="))};
  if (!text.starts_with('=')) return std::nullopt;
  text.remove_prefix(1);
  if (text.starts_with('"')) {
    parameter.value = TakeQuoted(text);
    TakeUntil(text, ";");
  } else {
    parameter.value = TrimEnd(TakeUntil(text, ";"));
    if (parameter.value.empty()) return std::nullopt;
  }
  if (!IsToken(parameter.name) || !IsHeaderValue(parameter.value)) return std::nullopt;
  return parameter;
}

}  // namespace

std::optional<MimeType> MimeType::Parse(std::string_view text) {
  text = base::Trim(text, kHttpWhitespace);
  MimeType type = {.essence = base::ToLower(TrimEnd(TakeUntil(text, ";")))};
  const std::vector<std::string_view> halves = base::Split(type.essence, '/');
  if (halves.size() != 2 || !std::ranges::all_of(halves, IsToken)) return std::nullopt;
  while (!text.empty()) {
    if (const auto parameter = TakeParameter(text)) {
      type.parameters.SetIfMissing(parameter->name, parameter->value);
    }
  }
  return type;
}

std::optional<MimeType> MimeType::Of(const HeaderList& headers) {
  // Simplified: of several Content-Type headers the last counts, and inherits no charset.
  std::optional<MimeType> type;
  for (const Header& header : headers) {
    if (base::EqualsIgnoreCase(header.name, "Content-Type")) type = Parse(header.value);
  }
  return type;
}

std::string MimeType::Serialize() const {
  std::string text = essence;
  for (const auto& [name, value] : parameters) {
    const char* quote = IsToken(value) ? "" : "\"";
    base::StrAppend(text, ";", name, "=", quote,
                    absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"\"", "\\\""}}), quote);
  }
  return text;
}

bool IsJavaScriptMimeType(std::string_view essence) {
  static constexpr auto kTypes = std::to_array<std::string_view>(
      {"text/javascript", "application/javascript", "application/ecmascript",
       "application/x-ecmascript", "application/x-javascript", "text/ecmascript",
       "text/javascript1.0", "text/javascript1.1", "text/javascript1.2", "text/javascript1.3",
       "text/javascript1.4", "text/javascript1.5", "text/jscript", "text/livescript",
       "text/x-ecmascript", "text/x-javascript"});
  return std::ranges::find(kTypes, essence) != kTypes.end();
}

std::string_view ContentTypeForFile(std::string_view name) {
  static constexpr auto kByExtension =
      std::to_array<std::pair<std::string_view, std::string_view>>({
          {".cjs", "text/javascript; charset=utf-8"},
          {".css", "text/css; charset=utf-8"},
          {".gif", "image/gif"},
          {".htm", "text/html; charset=utf-8"},
          {".html", "text/html; charset=utf-8"},
          {".jpeg", "image/jpeg"},
          {".jpg", "image/jpeg"},
          {".js", "text/javascript; charset=utf-8"},
          {".json", "application/json"},
          {".mjs", "text/javascript; charset=utf-8"},
          {".png", "image/png"},
          {".svg", "image/svg+xml"},
          {".txt", "text/plain; charset=utf-8"},
          {".wasm", "application/wasm"},
      });
  const std::string lower = base::ToLower(name);
  for (const auto& [extension, type] : kByExtension) {
    if (lower.ends_with(extension)) return type;
  }
  return "application/octet-stream";
}

}  // namespace net
