#pragma once

#include <optional>
#include <string>

#include "renderer_proc/web/encoding/decode.h"
#include "script/convert.h"

namespace web {

// What TextDecoder and TextDecoderStream share: https://encoding.spec.whatwg.org/#textdecodercommon
class TextDecoderCommon {
 public:
  TextDecoderCommon(const std::optional<std::string>& label, const script::Dictionary& options);

  std::string_view encoding() const { return encoding_; }
  bool fatal() const { return fatal_; }
  bool ignore_bom() const { return ignore_bom_; }

  // Throws a TypeError for malformed bytes, if it is fatal.
  std::u16string Decode(std::string_view bytes, bool flush);

 private:
  std::string_view encoding_;
  bool fatal_;
  bool ignore_bom_;
  Decoder decoder_;
  bool at_start_ = true;
};

// TextEncoder, TextDecoder, atob and btoa.
void InstallEncoding();

}  // namespace web
