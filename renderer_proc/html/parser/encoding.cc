#include "renderer_proc/html/parser/encoding.h"

#include "base/strings.h"
#include "renderer_proc/html/parser/token.h"
#include "renderer_proc/web/encoding/decode.h"

namespace html {
namespace {

constexpr size_t kPrescanSize = 1024;

std::string LabelOf(const Token& meta) {
  if (const std::string* charset = meta.FindAttribute("charset"_atom)) return *charset;
  const std::string* header = meta.FindAttribute("http-equiv"_atom);
  const std::string* content = meta.FindAttribute("content"_atom);
  if (!header || !content || !base::EqualsIgnoreCase(*header, "content-type")) return "";
  const size_t equals = content->find('=', base::ToLower(*content).find("charset"));
  if (equals == std::string::npos) return "";
  const std::string_view rest = base::Trim(std::string_view(*content).substr(equals + 1), " \t'\"");
  return std::string(rest.substr(0, rest.find_first_of(" ;'\"")));
}

std::optional<std::string_view> FindInMeta(std::string_view bytes) {
  const std::string start = web::RepairUtf8(bytes.substr(0, kPrescanSize));
  if (base::ToLower(start).find("charset") == std::string::npos) return std::nullopt;
  for (const Token& token : TokenizeDocument(start, Scripting::kDisabled).tokens) {
    if (!token.IsStartOf("meta"_atom)) continue;
    // A page whose <meta> could be read as ASCII is not in UTF-16, whatever it says.
    const std::optional<std::string_view> encoding = web::FindEncoding(LabelOf(token));
    if (encoding) return base::ToLower(*encoding).starts_with("utf-16") ? "utf-8" : encoding;
  }
  return std::nullopt;
}

}  // namespace

std::string SniffEncoding(std::string_view bytes, std::string_view response_charset) {
  std::optional<std::string_view> encoding = web::TakeByteOrderMark(bytes);
  if (!encoding) encoding = web::FindEncoding(response_charset);
  if (!encoding) encoding = FindInMeta(bytes);
  return std::string(encoding.value_or("utf-8"));
}

}  // namespace html
