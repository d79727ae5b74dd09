#include "renderer_proc/css/syntax/serialize.h"

#include <array>
#include <charconv>

#include "base/strings.h"
#include "renderer_proc/css/syntax/tokenizer.h"

namespace css {
namespace {

// NUL has no escape, and the other control characters have only a numeric one.
void AppendEscaped(std::string& out, char c) {
  if (c == '\0') {
    out += "\uFFFD";
  } else if (absl::ascii_iscntrl(c) || absl::ascii_isdigit(c)) {
    base::StrAppend(out, "\\", absl::Hex(c), " ");
  } else {
    out += {'\\', c};
  }
}

}  // namespace

std::string SerializeNumber(double number) {
  constexpr int kDigits = 6;
  if (number == 0) return "0";
  std::array<char, 32> text{};
  return {text.begin(),
          std::to_chars(text.begin(), text.end(), number, std::chars_format::general, kDigits).ptr};
}

std::string SerializeIdentifier(std::string_view name) {
  if (name == "-") return "\\-";
  std::string out;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool would_start_number =
        absl::ascii_isdigit(name[i]) && (i == 0 || (i == 1 && name[0] == '-'));
    if (IsNameCharacter(name[i]) && !would_start_number) {
      out += name[i];
    } else {
      AppendEscaped(out, name[i]);
    }
  }
  return out;
}

std::string SerializeString(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || absl::ascii_iscntrl(c)) {
      AppendEscaped(out, c);
    } else {
      out += c;
    }
  }
  return out + '"';
}

std::string JoinParts(const std::vector<std::string>& parts, std::string_view separator) {
  std::string out;
  for (const std::string& part : parts) {
    if (!out.empty() && !part.empty()) out += separator;
    out += part;
  }
  return out;
}

std::string CamelCaseToDashes(std::string_view name) {
  std::string out;
  for (const char c : name) {
    if (absl::ascii_isupper(c)) out += '-';
    out += absl::ascii_tolower(c);
  }
  return out;
}

std::string DashesToCamelCase(std::string_view name) {
  std::string out;
  for (size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '-') out += i > 0 && name[i - 1] == '-' ? absl::ascii_toupper(name[i]) : name[i];
  }
  return out;
}

std::string EnumeratorToDashes(std::string_view enumerator) {
  std::string dashed = CamelCaseToDashes(enumerator.substr(1));
  if (dashed.ends_with("3d")) dashed.insert(dashed.end() - 2, '-');
  return dashed.starts_with("-webkit-") ? dashed : dashed.substr(1);
}

}  // namespace css
