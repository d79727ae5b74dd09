#include "cli/files.h"

#include <fcntl.h>

#include <cstring>
#include <filesystem>
#include <sstream>

#include "base/fd.h"
#include "cli/arguments.h"

namespace cli {
namespace {

void RejectFolder(const std::string& path) {
  std::error_code ignored;  // Opening the file reports it.
  if (std::filesystem::is_directory(path, ignored)) {
    throw BadInput(path, " is a folder, where a file is needed");
  }
}

[[noreturn]] void FailToWrite(const std::string& path) {
  throw BadInput("cannot write ", path, ": ",
                 errno == ENOENT ? "its folder does not exist" : std::strerror(errno));
}

}  // namespace

std::ifstream OpenInput(const std::string& path) {
  RejectFolder(path);
  std::ifstream in(path, std::ios::binary);
  if (!in) throw BadInput("cannot read ", path, ": ", std::strerror(errno));
  return in;
}

std::string ReadInput(const std::string& path) {
  std::ostringstream text;
  text << OpenInput(path).rdbuf();
  return std::move(text).str();
}

void CheckWritable(const std::string& path) {
  RejectFolder(path);
  if (base::Fd(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR))) {
    unlink(path.c_str());
  } else if (errno != EEXIST || access(path.c_str(), W_OK) != 0) {
    FailToWrite(path);
  }
}

void WriteOutput(const std::string& path, const std::function<void(std::ostream&)>& write) {
  std::ofstream out(path, std::ios::binary);
  if (out) write(out);
  out.close();
  if (!out) FailToWrite(path);
}

}  // namespace cli
