#include "renderer_proc/web/crypto/crypto.h"

#include "absl/strings/str_format.h"
#include "base/strings.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

Value GetRandomValues(const Value& array) {
  constexpr size_t kMaxBytes = 65536;
  const std::string type = ViewType(array);
  if (type.empty()) throw script::TypeError("parameter 1 is not of type 'ArrayBufferView'.");
  if (type == "DataView" || type.starts_with("Float")) {
    throw script::DomException(
        "TypeMismatchError",
        base::StrCat("The provided ArrayBufferView is of type '",
                     type.substr(0, type.find("Array")), "', which is not an integer array type."));
  }
  const std::span<uint8_t> bytes = script::BytesOf(array);
  if (bytes.size() > kMaxBytes) {
    throw script::DomException(
        "QuotaExceededError",
        base::StrCat("The ArrayBufferView's byte length (", bytes.size(),
                     ") exceeds the number of bytes of entropy available via this API (65536)."));
  }
  std::mt19937_64& random = GlobalScope::Current().random();
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
  return array;
}

struct Crypto : script::Object {
  static const script::Interface<Crypto> kInterface;
  explicit Crypto(GlobalScope& /*scope*/) {}
};

const script::Interface<Crypto> Crypto::kInterface("Crypto", nullptr, [](script::Members& members) {
  members.Function("getRandomValues", GetRandomValues);
  members.Function("randomUUID", [] { return RandomUuid(GlobalScope::Current()); });
});

}  // namespace

std::string RandomUuid(GlobalScope& scope) {
  const uint64_t high = scope.random()();
  const uint64_t low = scope.random()();
  // The 4 is the version, and the bits 10 after the third hyphen are the variant.
  return absl::StrFormat("%08x-%04x-4%03x-%04x-%012x", high >> 32, high >> 16 & 0xFFFF,
                         high & 0xFFF, 0x8000 | low >> 50, low & 0xFFFF'FFFF'FFFF);
}

void InstallCrypto() {
  script::Expose(Crypto::kInterface);
  script::ExtendGlobal([](script::Members& members) {
    members.Attribute("crypto", [](GlobalScope& scope) { return &scope.Get<Crypto>(); });
  });
}

}  // namespace web
