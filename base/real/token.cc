#include "base/real/token.h"

#include <sys/random.h>

#include <cstring>
#include <fstream>

#include "absl/strings/escaping.h"
#include "base/fd.h"
#include "base/strings.h"
#include "base/system_error.h"

namespace base::real {
namespace {

constexpr size_t kRandomBytes = 32;
constexpr size_t kShortestToken = 16;

absl::Status FileError(const char* attempt, const std::string& path) {
  return absl::InvalidArgumentError(
      StrCat("cannot ", attempt, " the token file ", path, ": ", std::strerror(errno)));
}

// Several daemons may try at once. Linking a finished file lets exactly one of them win.
absl::Status MakeToken(const std::string& path) {
  std::string bytes(kRandomBytes, '\0');
  RequireSystem(getentropy(bytes.data(), bytes.size()) == 0, "get random bytes");
  const std::string token = absl::BytesToHexString(bytes);
  std::string draft = path + ".XXXXXX";
  const Fd file(mkstemp(draft.data()));
  if (!file) return FileError("make", path);
  const bool exists = write(file.get(), token.data(), token.size()) == std::ssize(token) &&
                      (link(draft.c_str(), path.c_str()) == 0 || errno == EEXIST);
  absl::Status status = exists ? absl::OkStatus() : FileError("make", path);
  unlink(draft.c_str());
  return status;
}

}  // namespace

absl::StatusOr<std::string> ReadToken(const std::string& path) {
  std::ifstream file(path);
  if (!file) return FileError("read", path);
  std::string token;
  file >> token;
  if (token.size() >= kShortestToken) return token;
  return absl::InvalidArgumentError(
      StrCat("the token in ", path, " has fewer than ", kShortestToken, " characters"));
}

absl::StatusOr<std::string> ReadOrMakeToken(const std::string& path) {
  if (access(path.c_str(), F_OK) != 0) {
    if (absl::Status made = MakeToken(path); !made.ok()) return made;
  }
  return ReadToken(path);
}

bool TokensMatch(const std::string& shown, const std::string& token) {
  if (shown.size() != token.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < token.size(); ++i) difference |= shown[i] ^ token[i];
  return difference == 0;
}

}  // namespace base::real
