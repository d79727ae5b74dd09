#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/fd.h"

namespace viewer {

// A `browsersim` command that the server has started. It is killed when this is destroyed.
class Command {
 public:
  // Throws Problem. The command gets none of the server's environment but `environment`.
  Command(std::vector<std::string> arguments, const std::filesystem::path& folder,
          std::vector<std::string> environment);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  ~Command();

  // To its standard input. Any thread may call these. False if it is not keeping up.
  bool Write(std::string_view text);
  void CloseInput();

  // Hands its standard output to `take` until it has ended. Once `may_go_on` is false it is
  // interrupted, as by Ctrl-C, and then has a few seconds to write its outputs. Returns whether it
  // ended by itself.
  bool Follow(absl::FunctionRef<void(std::string_view)> take, absl::FunctionRef<bool()> may_go_on);

  // The lines near the end of its standard error that are its own, and not the page's.
  std::vector<std::string> Complaints() const;
  // Whether one of those starts so.
  bool Says(std::string_view start) const;

 private:
  int pid_ = 0;
  // A socket, for both standard input and standard output.
  base::Fd stream_;
  base::Fd errors_;
  std::string last_errors_;
};

}  // namespace viewer
