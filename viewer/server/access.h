#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "viewer/server/user.h"

namespace viewer {

// Who may use the server.
class Access {
 public:
  // `host` is the address or name that the server listens on.
  Access(std::string host, bool classroom);

  const std::string& owner_token() const { return owner_token_; }
  // Empty unless there is a classroom. It runs nothing, and only gets a student a token.
  const std::string& class_code() const { return class_code_; }

  // Another site can point a name of its own at this machine, and its pages would then count as
  // the viewer's origin. So the Host header must be an address, or a name that is ours.
  bool IsOurHost(const std::string& host_header) const;

  // A new student's token. Empty if the code is wrong. Throws Problem if the class is full.
  std::string Join(const std::string& code);

  // Null for a token that is nobody's.
  User* Find(const std::string& token);

  void StopEverybody();

 private:
  const std::string host_;
  const std::string owner_token_;
  const std::string class_code_;
  std::mutex mutex_;
  std::map<std::string, User> users_;
};

bool IsLoopback(const std::string& host);
std::string MachineName();

}  // namespace viewer
