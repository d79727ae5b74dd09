#include "script/internal/self_hosted.h"

asm(R"(
  .pushsection .rodata
  .balign 16
  self_hosted_begin:
  .incbin "self_hosted.bin"
  self_hosted_end:
  .popsection
)");
// NOLINTNEXTLINE(modernize-avoid-c-arrays): the assembler knows the size.
extern "C" const uint8_t self_hosted_begin[], self_hosted_end[];

namespace script::internal {

std::span<const uint8_t> SelfHostedCache() { return {self_hosted_begin, self_hosted_end}; }

}  // namespace script::internal
