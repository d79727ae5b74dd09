#include "renderer_proc/web/encoding/decode.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/udata.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "base/check.h"
#include "base/strings.h"

namespace web {
namespace {

struct Encoding {
  std::string_view name;
  std::string_view other_labels = {};
  const char* icu_name = nullptr;  // Where ICU means a smaller character set by `name`.
};

// How older pages read binary data as text: bytes over 127 become private characters.
constexpr std::string_view kUserDefined = "x-user-defined";
constexpr char16_t kUserDefinedOffset = 0xF700;

// Simplified: the labels that pages use, of the standard's two hundred.
constexpr auto kEncodings = std::to_array<Encoding>({
    {"utf-8", "utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8"},
    {"windows-1252", "ascii us-ascii latin1 l1 iso-8859-1 iso8859-1 iso88591 iso_8859-1 cp1252"},
    {"utf-16le", "utf-16 ucs-2 unicode unicodefeff csunicode iso-10646-ucs-2"},
    {"utf-16be", "unicodefffe"},
    {"gbk", "gb2312 gb_2312 gb_2312-80 x-gbk chinese csgb2312", "gb18030"},
    {"gb18030"},
    {"big5", "big5-hkscs cn-big5 csbig5 x-x-big5", "big5-hkscs"},
    {"shift_jis", "shift-jis sjis x-sjis ms932 ms_kanji windows-31j csshiftjis"},
    {"euc-jp", "x-euc-jp"},
    {"iso-2022-jp", "csiso2022jp"},
    {"euc-kr", "korean ks_c_5601-1987 ksc5601 windows-949 cseuckr", "windows-949"},
    {"koi8-r", "koi koi8 koi8_r"},
    {"koi8-u", "koi8-ru"},
    {"ibm866", "866 cp866"},
    {"macintosh", "mac x-mac-roman"},
    {"x-mac-cyrillic"},
    {"iso-8859-2", "latin2 l2 iso8859-2"},
    {"iso-8859-3", "latin3 l3"},
    {"iso-8859-4", "latin4 l4"},
    {"iso-8859-5", "cyrillic"},
    {"iso-8859-6", "arabic"},
    {"iso-8859-7", "greek"},
    {"iso-8859-8", "hebrew"},
    {"iso-8859-8-i", "logical", "iso-8859-8"},
    {"iso-8859-10", "latin6 l6"},
    {"iso-8859-13"},
    {"iso-8859-14"},
    {"iso-8859-15", "l9 iso8859-15"},
    {"windows-874", "tis-620 iso-8859-11"},
    {"windows-1250", "cp1250"},
    {"windows-1251", "cp1251"},
    {"windows-1253", "cp1253"},
    {"windows-1254", "cp1254 latin5 l5 iso-8859-9"},
    {"windows-1255", "cp1255"},
    {"windows-1256", "cp1256"},
    {"windows-1257", "cp1257"},
    {"windows-1258", "cp1258"},
    {kUserDefined, "", "iso-8859-1"},
});

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

UConverter* OpenConverter(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  // A renderer may open no file, and ICU's data is in its library.
  static std::once_flag once;
  std::call_once(once, [&] { udata_setFileAccess(UDATA_NO_FILES, &status); });
  const Encoding& encoding = *std::ranges::find(kEncodings, name, &Encoding::name);
  UConverter* converter =
      ucnv_open(encoding.icu_name ? encoding.icu_name : std::string(name).c_str(), &status);
  base::Check(converter != nullptr, "ICU has every encoding of the table");
  return converter;
}

// ICU's own substitute is U+001A in some encodings.
void WriteReplacement(const void*, UConverterToUnicodeArgs* arguments, const char*, int32_t,
                      UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(arguments, u"\uFFFD", 1, 0, status);
}

std::string ToUtf8(std::string_view bytes, std::string_view encoding) {
  const std::u16string text = *Decoder(encoding).Decode(bytes, true);
  std::string result;
  return icu::UnicodeString(false, text.data(), static_cast<int32_t>(text.size()))
      .toUTF8String(result);
}

}  // namespace

std::optional<std::string_view> FindEncoding(std::string_view label) {
  const std::string wanted = base::ToLower(base::Trim(label));
  for (const Encoding& encoding : kEncodings) {
    if (encoding.name == wanted) return encoding.name;
    const std::vector<std::string_view> labels = base::SplitOnWhitespace(encoding.other_labels);
    if (std::ranges::find(labels, wanted) != labels.end()) return encoding.name;
  }
  return std::nullopt;
}

Decoder::Decoder(std::string_view encoding, OnError on_error)
    : converter_(OpenConverter(encoding), ucnv_close), is_user_defined_(encoding == kUserDefined) {
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(),
                      on_error == OnError::kFail ? UCNV_TO_U_CALLBACK_STOP : WriteReplacement,
                      nullptr, nullptr, nullptr, &status);
}

std::optional<std::u16string> Decoder::Decode(std::string_view bytes, bool flush) {
  std::u16string text;
  std::array<char16_t, 4096> buffer;
  const char* source = bytes.empty() ? "" : bytes.data();
  const char* const source_end = source + bytes.size();
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    char16_t* target = buffer.data();
    ucnv_toUnicode(converter_.get(), &target, buffer.data() + buffer.size(), &source, source_end,
                   nullptr, static_cast<UBool>(flush), &status);
    text.append(buffer.data(), target);
  }
  if (is_user_defined_) {
    for (char16_t& unit : text) unit += unit > 0x7F ? kUserDefinedOffset : 0;
  }
  if (U_SUCCESS(status)) return text;
  ucnv_resetToUnicode(converter_.get());
  return std::nullopt;
}

std::optional<std::string_view> TakeByteOrderMark(std::string_view& bytes) {
  static constexpr auto kMarks = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{kUtf8Mark, "utf-8"}, {"\xFF\xFE", "utf-16le"}, {"\xFE\xFF", "utf-16be"}});
  for (const auto& [mark, encoding] : kMarks) {
    if (!bytes.starts_with(mark)) continue;
    bytes.remove_prefix(mark.size());
    return encoding;
  }
  return std::nullopt;
}

std::string DecodeText(std::string_view bytes, std::string_view label) {
  const std::string_view encoding =
      TakeByteOrderMark(bytes).value_or(FindEncoding(label).value_or("utf-8"));
  return encoding == "utf-8" ? RepairUtf8(bytes) : ToUtf8(bytes, encoding);
}

std::string DecodeUtf8(std::string_view bytes) {
  return RepairUtf8(bytes.substr(bytes.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0));
}

std::string RepairUtf8(std::string_view bytes) {
  // With no room for a result, ICU only checks.
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int32_t>(bytes.size()), &status);
  return status == U_INVALID_CHAR_FOUND ? ToUtf8(bytes, "utf-8") : std::string(bytes);
}

}  // namespace web
