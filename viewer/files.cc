#include "viewer/files.h"

#include <google/protobuf/util/json_util.h>
#include <sys/random.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "absl/strings/escaping.h"
#include "base/system_error.h"

namespace viewer {

namespace fs = std::filesystem;

std::string ReadFile(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw Problem("cannot read ", path.string(), ": ", std::strerror(errno));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void WriteFile(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;  // Writing then fails.
  fs::create_directories(path.parent_path(), ignored);
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
    throw Problem("cannot write ", path.filename().string(), ": ", std::strerror(errno));
  }
}

void FromJson(const std::string& json, google::protobuf::Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(json, &message);
  if (!status.ok()) throw Problem(std::string(status.message()));
}

std::string ToJson(const google::protobuf::Message& message) {
  google::protobuf::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  std::string json;
  if (!google::protobuf::util::MessageToJsonString(message, &json, options).ok()) {
    throw Problem("a name is not UTF-8");
  }
  return json;
}

std::string MakeSecret() {
  std::array<char, 16> bytes = {};
  base::RequireSystem(getentropy(bytes.data(), bytes.size()) == 0, "get random bytes");
  return absl::BytesToHexString({bytes.data(), bytes.size()});
}

fs::path ProgramFolder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path ShareFolder() { return ProgramFolder().parent_path() / "share" / "browsersim"; }

TemporaryFolder::TemporaryFolder() {
  std::string path = fs::temp_directory_path() / "browsersim-XXXXXX";
  if (!mkdtemp(path.data())) throw Problem("cannot make ", path, ": ", std::strerror(errno));
  path_ = path;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace viewer
