#include "renderer_proc/web/file/multipart.h"

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/strings.h"
#include "net/mime_type.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/encoding/decode.h"

namespace web {
namespace {

std::string WithCrLf(const std::string& text) {
  return absl::StrReplaceAll(text, {{"\r\n", "\r\n"}, {"\r", "\r\n"}, {"\n", "\r\n"}});
}

std::string Quote(const std::string& name) {
  return '"' + absl::StrReplaceAll(name, {{"\n", "%0A"}, {"\r", "%0D"}, {"\"", "%22"}}) + '"';
}

std::string Unescape(const std::string& name) {
  return RepairUtf8(absl::StrReplaceAll(name, {{"%0A", "\n"}, {"%0D", "\r"}, {"%22", "\""}}));
}

// `part` starts with the line break that ends its boundary.
bool AddPart(FormData& data, std::string_view part) {
  constexpr std::string_view kBlankLine = "\r\n\r\n";
  const size_t head_size = part.find(kBlankLine);
  if (head_size == std::string_view::npos) return false;
  net::HeaderList headers;
  for (const std::string_view line : base::Split(part.substr(0, head_size), '\n')) {
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    headers.Append(line.substr(0, colon), base::Trim(line.substr(colon + 1)));
  }
  // A disposition's parameters are written as a MIME type's are.
  const auto disposition =
      net::MimeType::Parse("part/" + headers.Get("Content-Disposition").value_or(""));
  if (!disposition || !disposition->parameters.Has("name")) return false;

  std::string name = Unescape(*disposition->parameters.Get("name"));
  const std::string_view body = part.substr(head_size + kBlankLine.size());
  if (const auto file_name = disposition->parameters.Get("filename")) {
    data.Append(std::move(name),
                &script::New<File>(Share(std::string(body)),
                                   headers.Get("Content-Type").value_or("text/plain"),
                                   Unescape(*file_name)));
  } else {
    data.Append(std::move(name), RepairUtf8(body));
  }
  return true;
}

}  // namespace

// Chromium's, with its 16 random characters, so that a body has the same length.
std::string NewMultipartBoundary(GlobalScope& scope) {
  return base::StrCat("----WebKitFormBoundary", absl::Hex(scope.random()(), absl::kZeroPad16));
}

std::string EncodeMultipart(const FormData& data, std::string_view boundary) {
  std::string bytes;
  for (const auto& [name, value] : data.entries()) {
    base::StrAppend(bytes, "--", boundary,
                    "\r\nContent-Disposition: form-data; name=", Quote(WithCrLf(name)));
    if (const auto* text = std::get_if<std::string>(&value)) {
      base::StrAppend(bytes, "\r\n\r\n", WithCrLf(*text), "\r\n");
      continue;
    }
    const File& file = *std::get<File*>(value);
    base::StrAppend(bytes, "; filename=", Quote(file.name()), "\r\nContent-Type: ",
                    file.type().empty() ? "application/octet-stream" : file.type(), "\r\n\r\n",
                    *file.bytes(), "\r\n");
  }
  base::StrAppend(bytes, "--", boundary, "--\r\n");
  return bytes;
}

FormData* ParseMultipart(std::string_view bytes, std::string_view boundary) {
  const std::string text = base::StrCat("\r\n", bytes);
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, base::StrCat("\r\n--", boundary));
  auto& data = script::New<FormData>();
  // What comes before the first boundary, or after the last, means nothing.
  for (size_t i = 1; i < parts.size(); ++i) {
    const std::string_view part = base::FromAbsl(parts[i]);
    if (part.starts_with("--")) return &data;
    if (!AddPart(data, part)) break;
  }
  return nullptr;
}

}  // namespace web
