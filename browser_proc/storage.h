#pragma once

#include <map>
#include <set>
#include <string>

#include "base/storage_map.h"
#include "browser_proc/renderers.h"
#include "browser_proc/shell.h"

namespace browser {

// The `storage` thread: localStorage, sessionStorage and Node's files. Its methods are called on
// `ui`, which so never waits for a disk.
class Storage {
 public:
  Storage(Context& context, Renderers& renderers, Shell& shell);

  // Returns false for a message that is malformed, or not about storage.
  bool OnMessage(const Page& page, proto::RendererToBrowser& message);
  void DidRemovePage(const Page& page) { last_changes_.erase(page.id); }

  // Saves what the profile lacks, without the usual delay.
  void Flush();
  bool is_busy() const { return jobs_ > 0; }

 private:
  struct Area {
    base::StorageMap map;
    uint64_t version = 0;
    // What the profile has yet to be told.
    bool was_cleared = false;
    std::set<std::string> changed_keys;
  };

  // Runs `job` on the storage thread, and then what it returns on `ui`.
  void Run(const char* name, absl::AnyInvocable<base::Closure()> job,
           base::TimePoint not_before = {});
  void Load(const Page& page, proto::StorageKind kind);
  void Change(const Page& page, proto::StorageChange change);
  void Announce(const Page& writer, uint64_t number, std::optional<proto::StorageEvent> event);
  void ReadFile(const Page& page, const proto::FileRequest& request);

  // These run on the storage thread.
  Area& AreaOf(const Page& page, proto::StorageKind kind);
  std::optional<proto::StorageEvent> Apply(Area& area, proto::StorageChange& change);
  void Save();

  Context& context_;
  Renderers& renderers_;
  Shell& shell_;
  base::TaskRunner& thread_;
  int jobs_ = 0;
  // The number of each page's last change to localStorage that has been applied.
  std::map<PageId, uint64_t> last_changes_;

  // These belong to the storage thread. An area is known by its tab, or zero, and its origin.
  std::map<std::pair<int, std::string>, Area> areas_;
  std::unique_ptr<base::Alarm> save_alarm_;
  bool is_save_due_ = false;
};

}  // namespace browser
