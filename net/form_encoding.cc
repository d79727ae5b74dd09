#include "net/form_encoding.h"

#include "absl/strings/str_replace.h"
#include "base/strings.h"
#include "net/percent_encoding.h"

namespace net {
namespace {

std::string Decode(std::string_view text) {
  return PercentDecode(absl::StrReplaceAll(base::ToAbsl(text), {{"+", " "}}));
}

std::string Encode(std::string_view text) {
  return absl::StrReplaceAll(PercentEncode(text, EncodeSet::kForm), {{"%20", "+"}});
}

}  // namespace

FormPairs ParseFormEncoded(std::string_view text) {
  FormPairs pairs;
  for (const std::string_view piece : base::Split(text, '&')) {
    if (piece.empty()) continue;
    const size_t equals = piece.find('=');
    pairs.emplace_back(Decode(piece.substr(0, equals)),
                       equals == std::string_view::npos ? "" : Decode(piece.substr(equals + 1)));
  }
  return pairs;
}

std::string SerializeFormEncoded(const FormPairs& pairs) {
  std::string text;
  for (const auto& [name, value] : pairs) {
    base::StrAppend(text, text.empty() ? "" : "&", Encode(name), "=", Encode(value));
  }
  return text;
}

}  // namespace net
