#include "viewer/server/access.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <ranges>

#include "base/real/token.h"
#include "re2/re2.h"
#include "viewer/files.h"

namespace viewer {
namespace {

constexpr size_t kMaxUsers = 1000;

}  // namespace

bool IsLoopback(const std::string& host) {
  return RE2::FullMatch(host, R"(localhost|127\.[\d.]+|\[?::1\]?)");
}

std::string MachineName() {
  std::array<char, HOST_NAME_MAX + 1> name = {};
  gethostname(name.data(), HOST_NAME_MAX);
  return base::ToLower(name.data());
}

Access::Access(std::string host, bool classroom)
    : host_(std::move(host)),
      owner_token_(MakeSecret()),
      class_code_(classroom ? MakeSecret() : "") {
  users_[owner_token_];
}

bool Access::IsOurHost(const std::string& host_header) const {
  std::string name;
  if (!RE2::FullMatch(base::ToLower(host_header), R"((\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?)", &name)) {
    return false;
  }
  if (IsLoopback(name) || base::EqualsIgnoreCase(name, host_)) return true;
  const bool is_address = RE2::FullMatch(name, R"([\d.]+|\[.*)");
  return !IsLoopback(host_) &&
         (is_address || name == MachineName() || name == MachineName() + ".local");
}

std::string Access::Join(const std::string& code) {
  if (class_code_.empty() || !base::real::TokensMatch(code, class_code_)) return {};
  const std::lock_guard lock(mutex_);
  if (users_.size() >= kMaxUsers) throw Problem("the class is full");
  return users_.try_emplace(MakeSecret()).first->first;
}

User* Access::Find(const std::string& token) {
  const std::lock_guard lock(mutex_);
  for (auto& [own_token, user] : users_) {
    if (base::real::TokensMatch(token, own_token)) return &user;
  }
  return nullptr;
}

void Access::StopEverybody() {
  const std::lock_guard lock(mutex_);
  for (User& user : std::views::values(users_)) user.TakeTurn();
}

}  // namespace viewer
