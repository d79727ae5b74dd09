#include "browser_proc/profile.h"

#include <sqlite3.h>

#include <filesystem>
#include <stdexcept>

#include "base/strings.h"
#include "proto/storage.pb.h"

namespace browser {
namespace {

constexpr const char* kFileName = "storage.sqlite";
constexpr int kFormatVersion = 1;
constexpr int kApplicationId = 0x6273696d;  // "bsim"

// One SQL statement. Like all that follows, it throws std::runtime_error.
class Statement {
 public:
  Statement(sqlite3* database, const std::string& sql) : database_(database) {
    Check(sqlite3_prepare_v2(database, sql.c_str(), -1, &statement_, nullptr));
  }
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement() { sqlite3_finalize(statement_); }

  // The first parameter is the origin, as text, and the rest are blobs.
  void Run(const std::string& origin, std::initializer_list<const std::string*> blobs) {
    int number = 1;
    Check(sqlite3_bind_text(statement_, number, origin.c_str(), -1, SQLITE_STATIC));
    for (const std::string* blob : blobs) {
      Check(sqlite3_bind_blob64(statement_, ++number, blob->data(), blob->size(), SQLITE_STATIC));
    }
    Step();
    sqlite3_reset(statement_);
  }

  // Returns whether there is a row.
  bool Step() { return Check(sqlite3_step(statement_)) == SQLITE_ROW; }
  int Integer() { return Step() ? sqlite3_column_int(statement_, 0) : 0; }
  std::string Bytes(int column) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {bytes, bytes + sqlite3_column_bytes(statement_, column)};
  }

 private:
  int Check(int result) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return result;
    throw std::runtime_error(result == SQLITE_BUSY ? "another run is using it"
                                                   : sqlite3_errmsg(database_));
  }

  sqlite3* database_;
  sqlite3_stmt* statement_ = nullptr;
};

int Execute(sqlite3* database, const std::string& sql) {
  return Statement(database, sql).Integer();
}

}  // namespace

void Profile::Closer::operator()(sqlite3* database) const { sqlite3_close(database); }

absl::StatusOr<Profile> Profile::Open(const std::string& folder, proto::StoredData& contents) {
  Profile profile;
  profile.path_ = std::filesystem::absolute(folder) / kFileName;
  try {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw std::runtime_error(error.message());
    sqlite3* database = nullptr;
    const int result = sqlite3_open(profile.path_.c_str(), &database);
    profile.database_.reset(database);
    if (result != SQLITE_OK) throw std::runtime_error(sqlite3_errstr(result));
    profile.SetUp();
    profile.Read(contents);
  } catch (const std::runtime_error& error) {
    return absl::InvalidArgumentError(
        base::StrCat("cannot open the profile ", profile.path_, ": ", error.what()));
  }
  return profile;
}

void Profile::SetUp() {
  sqlite3* database = database_.get();
  // The lock that the first transaction takes is then held until the end.
  Execute(database, "PRAGMA locking_mode = EXCLUSIVE");
  Execute(database, "BEGIN EXCLUSIVE");
  if (Execute(database, "SELECT count(*) FROM sqlite_schema") == 0) {
    Execute(database, base::StrCat("PRAGMA application_id = ", kApplicationId));
    Execute(database, base::StrCat("PRAGMA user_version = ", kFormatVersion));
    Execute(database,
            "CREATE TABLE local_storage (origin TEXT NOT NULL, key BLOB NOT NULL, "
            "value BLOB NOT NULL, PRIMARY KEY (origin, key))");
  }
  if (Execute(database, "PRAGMA application_id") != kApplicationId) {
    throw std::runtime_error("it is another program's database");
  }
  if (const int version = Execute(database, "PRAGMA user_version"); version != kFormatVersion) {
    throw std::runtime_error(base::StrCat("its format is version ", version,
                                          ", and this browsersim reads version ", kFormatVersion));
  }
  Execute(database, "COMMIT");
}

void Profile::Read(proto::StoredData& contents) {
  Statement rows(database_.get(), "SELECT origin, key, value FROM local_storage ORDER BY origin");
  proto::StoredData::Area* area = nullptr;
  while (rows.Step()) {
    if (const std::string origin = rows.Bytes(0); !area || area->origin() != origin) {
      area = contents.add_areas();
      area->set_origin(origin);
    }
    proto::StorageItem& item = *area->add_items();
    item.set_key(rows.Bytes(1));
    item.set_value(rows.Bytes(2));
  }
}

absl::Status Profile::Save(const proto::StoredData& changes) {
  sqlite3* database = database_.get();
  try {
    Statement set(database, "INSERT OR REPLACE INTO local_storage VALUES (?, ?, ?)");
    Statement remove(database, "DELETE FROM local_storage WHERE origin = ? AND key = ?");
    Statement clear(database, "DELETE FROM local_storage WHERE origin = ?");
    Execute(database, "BEGIN");
    for (const proto::StoredData::Area& area : changes.areas()) {
      for (const proto::StorageItem& item : area.items()) {
        if (item.has_value()) {
          set.Run(area.origin(), {&item.key(), &item.value()});
        } else if (item.has_key()) {
          remove.Run(area.origin(), {&item.key()});
        } else {
          clear.Run(area.origin(), {});
        }
      }
    }
    Execute(database, "COMMIT");
  } catch (const std::runtime_error& error) {
    sqlite3_exec(database, "ROLLBACK", nullptr, nullptr, nullptr);
    return absl::UnavailableError(
        base::StrCat("cannot write to the profile ", path_, ": ", error.what()));
  }
  return absl::OkStatus();
}

}  // namespace browser
