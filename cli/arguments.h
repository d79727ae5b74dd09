#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/strings.h"

namespace cli {

// The arguments of `browsersim run`, as the user wrote them.
struct RunArguments {
  std::string page;
  std::vector<std::string> other_pages;  // For the tabs behind the first.
  std::optional<std::string> root;
  std::optional<std::string> routes;
  std::optional<std::string> actions;
  std::optional<std::string> profile;
  std::string loop = "browser";
  std::string clock = "real";
  std::optional<std::string> seed;
  std::optional<std::string> time_limit;
  std::optional<std::string> replay;
  bool keep_open = false;
  bool watch = false;
  bool live = false;
  std::vector<std::string> settings;
  std::optional<std::string> remote;
  std::optional<std::string> token_file;

  bool explain = false;
  std::optional<std::string> trace;
  std::optional<std::string> metrics;
  std::optional<std::string> screenshot;
  std::optional<std::string> filmstrip;
  std::optional<std::string> report;
  bool steps = false;

  bool node_loop() const { return loop == "node"; }
  bool wants_frames() const { return filmstrip || live || (report && !node_loop()); }
  bool virtual_clock() const { return clock == "virtual"; }
};

// Thrown for whatever the user got wrong. It ends the command with one line and status 2.
class BadInput : public std::runtime_error {
 public:
  template <typename... Pieces>
  explicit BadInput(std::string_view first, const Pieces&... pieces)
      : std::runtime_error(base::StrCat(first, pieces...)) {}
};

}  // namespace cli
