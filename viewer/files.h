#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace google::protobuf {
class Message;
}

// Errors, files and JSON, for all of the viewer's C++.
namespace viewer {

// Something that the user can mend. `what()` names the cause and the place.
class Problem : public std::runtime_error {
 public:
  template <typename... Pieces>
  explicit Problem(std::string_view first, const Pieces&... pieces)
      : std::runtime_error(base::StrCat(first, pieces...)) {}
};

// These throw Problem.
std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view bytes);
void FromJson(const std::string& json, google::protobuf::Message& message);

std::string ToJson(const google::protobuf::Message& message);

// 128 random bits, in hexadecimal.
std::string MakeSecret();

// The folder of the running program, and that of the files which the viewer is made of.
std::filesystem::path ProgramFolder();
std::filesystem::path ShareFolder();

// A new folder that only this user can enter. It is removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace viewer
