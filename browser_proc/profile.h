#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

struct sqlite3;

namespace proto {
class StoredData;
}

namespace browser {

// The folder of --profile, with localStorage in an SQLite database. docs/processes.md has the
// format. Use it from one thread at a time.
class Profile {
 public:
  // Makes the profile if there is none, keeps other runs out of it, and reads it into `contents`.
  static absl::StatusOr<Profile> Open(const std::string& folder, proto::StoredData& contents);

  // One transaction: whenever the process is killed, it has all happened or none of it has.
  absl::Status Save(const proto::StoredData& changes);

 private:
  struct Closer {
    void operator()(sqlite3* database) const;
  };

  Profile() = default;
  void SetUp();
  void Read(proto::StoredData& contents);

  std::string path_;
  std::unique_ptr<sqlite3, Closer> database_;
};

}  // namespace browser
