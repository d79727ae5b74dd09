#include "net/host.h"

#include <arpa/inet.h>
#include <unicode/bytestream.h>
#include <unicode/idna.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/strings.h"
#include "net/percent_encoding.h"

namespace net {
namespace {

using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace)

constexpr std::string_view kForbiddenInHost = "\0\t\n\r #/:<>?@[\\]^|"sv;

// Chromium: a space is escaped, not forbidden, and so is an asterisk.
bool IsForbiddenInDomain(char character) {
  if (character == ' ') return false;
  return absl::ascii_iscntrl(character) || character == '%' ||
         kForbiddenInHost.find(character) != std::string_view::npos;
}

std::optional<std::string> ParseIpv6(std::string_view text) {
  std::array<uint16_t, 8> pieces{};
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  if (inet_pton(AF_INET6, std::string(text).c_str(), pieces.data()) != 1) return std::nullopt;

  // inet_ntop would write some addresses with a dotted tail, which URLs never have.
  const auto* const end = pieces.cend();
  const auto* gap = end;
  const auto* gap_end = end;
  for (const auto* run = pieces.cbegin(); run != end; ++run) {
    const auto* run_end = std::find_if(run, end, [](uint16_t piece) { return piece != 0; });
    if (run_end - run > std::max<ptrdiff_t>(1, gap_end - gap)) {
      gap = run;
      gap_end = run_end;
    }
  }
  auto hex = [](std::string* out, uint16_t piece) {
    absl::StrAppend(out, absl::Hex(ntohs(piece)));
  };
  return base::StrCat("[", absl::StrJoin(pieces.cbegin(), gap, ":", hex),
                      gap == end ? "" : "::", absl::StrJoin(gap_end, end, ":", hex), "]");
}

// A number too large for any address comes out as the largest value.
std::optional<uint64_t> ParseIpv4Number(std::string_view text) {
  if (text.empty()) return std::nullopt;
  int radix = 10;
  if (text.starts_with("0x")) {
    radix = 16;
    text.remove_prefix(2);
  } else if (text.starts_with('0')) {
    radix = 8;
  }
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, radix);
  if (end != text.end()) return std::nullopt;
  return error == std::errc::result_out_of_range ? UINT64_MAX : number;
}

bool IsNumber(std::string_view label) {
  return ParseIpv4Number(label) ||
         (!label.empty() && std::ranges::all_of(label, absl::ascii_isdigit));
}

std::optional<std::string> ParseIpv4(const std::vector<std::string_view>& parts) {
  constexpr size_t kBytes = 4;
  if (parts.size() > kBytes) return std::nullopt;
  uint64_t address = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    // The last part fills all the bytes that are left: 127.1 is 127.0.0.1.
    const size_t bits = 8 * (i + 1 == parts.size() ? kBytes - i : 1);
    const std::optional<uint64_t> number = ParseIpv4Number(parts[i]);
    if (!number || *number >> bits != 0) return std::nullopt;
    address = address << bits | *number;
  }
  return base::StrCat(address >> 24, ".", address >> 16 & 0xFF, ".", address >> 8 & 0xFF, ".",
                      address & 0xFF);
}

// Gives an empty string for a name that IDNA forbids.
std::string DomainToAscii(const std::string& domain) {
  if (std::ranges::all_of(domain, absl::ascii_isascii)) return base::ToLower(domain);

  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::IDNA> idna(icu::IDNA::createUTS46Instance(
      UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, status));
  if (!idna) return "";
  std::string ascii;
  icu::StringByteSink<std::string> sink(&ascii);
  icu::IDNAInfo info;
  idna->nameToASCII_UTF8(domain, sink, info, status);
  constexpr uint32_t kAllowedInUrls = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                      UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_HYPHEN_3_4 |
                                      UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN;
  return U_FAILURE(status) || (info.getErrors() & ~kAllowedInUrls) != 0 ? "" : ascii;
}

}  // namespace

std::optional<std::string> ParseHost(std::string_view text, bool special_scheme) {
  if (text.starts_with('[')) {
    return text.ends_with(']') ? ParseIpv6(text.substr(1, text.size() - 2)) : std::nullopt;
  }
  if (!special_scheme) {
    if (text.find_first_of(kForbiddenInHost) != std::string_view::npos) return std::nullopt;
    return PercentEncode(text, EncodeSet::kControl);
  }
  std::string domain = DomainToAscii(PercentDecode(text));
  if (domain.empty() || std::ranges::any_of(domain, IsForbiddenInDomain)) return std::nullopt;

  std::vector<std::string_view> labels = base::Split(domain, '.');
  if (labels.size() > 1 && labels.back().empty()) labels.pop_back();
  if (IsNumber(labels.back())) return ParseIpv4(labels);
  return absl::StrReplaceAll(domain, {{" ", "%20"}, {"*", "%2A"}});
}

}  // namespace net
