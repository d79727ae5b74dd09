#include "browser_proc/storage.h"

#include "browser_proc/file_reader.h"

namespace browser {
namespace {

using Message = proto::RendererToBrowser;

// Changes are gathered for this long, so that a loop of them is one transaction.
constexpr std::chrono::milliseconds kSaveDelay(50);
// A page remembers its changes until it hears that they have been applied.
constexpr uint64_t kMostUnconfirmed = 1024;

bool IsWellFormed(const proto::StorageChange& change) {
  const proto::StorageItem& item = change.item();
  return StorageKind_IsValid(change.kind()) && (item.has_key() || !item.has_value()) &&
         item.key().size() % sizeof(char16_t) == 0 && item.value().size() % sizeof(char16_t) == 0;
}

}  // namespace

Storage::Storage(Context& context, Renderers& renderers, Shell& shell)
    : context_(context),
      renderers_(renderers),
      shell_(shell),
      thread_(context.process.StartTaskRunner("storage")),
      save_alarm_(thread_.MakeAlarm("save to the profile", [this] { Save(); })) {}

bool Storage::OnMessage(const Page& page, Message& message) {
  const bool is_node = context_.process.options().node_loop();
  if (message.has_file_request() && is_node) {
    ReadFile(page, message.file_request());
  } else if (message.has_load_storage() && page.tab != 0) {
    Load(page, message.load_storage());
  } else if (message.has_storage_change() && page.tab != 0 &&
             IsWellFormed(message.storage_change())) {
    Change(page, std::move(*message.mutable_storage_change()));
  } else {
    return false;
  }
  return true;
}

void Storage::Run(const char* name, absl::AnyInvocable<base::Closure()> job,
                  base::TimePoint not_before) {
  ++jobs_;
  thread_.PostAt(not_before, name, [this, job = std::move(job)]() mutable {
    context_.ui.Post("storage is done", [this, reply = job()]() mutable {
      if (reply) reply();
      if (--jobs_ == 0) context_.DidChange();
    });
  });
}

Storage::Area& Storage::AreaOf(const Page& page, proto::StorageKind kind) {
  const bool is_local = kind == proto::STORAGE_LOCAL;
  const auto [entry, is_new] = areas_.try_emplace({is_local ? 0 : page.tab, page.origin});
  for (const auto& stored : context_.plan.profile().areas()) {
    if (!is_new || !is_local || stored.origin() != page.origin) continue;
    for (const proto::StorageItem& item : stored.items()) entry->second.map.Apply(item);
  }
  return entry->second;
}

void Storage::Load(const Page& page, proto::StorageKind kind) {
  Run("read storage", [this, page, kind]() -> base::Closure {
    const Area& area = AreaOf(page, kind);
    proto::StorageContents contents;
    contents.set_version(area.version);
    for (const auto& [key, value] : area.map.items()) {
      proto::StorageItem& item = *contents.add_items();
      item.set_key(key);
      item.set_value(value);
    }
    return [this, id = page.id, contents = std::move(contents)]() mutable {
      const Page* reader = renderers_.Find(id);
      if (!reader) return;
      reader->Send("storage contents",
                   [&](auto& out) { *out.mutable_storage_contents() = std::move(contents); });
    };
  });
}

void Storage::Change(const Page& page, proto::StorageChange change) {
  Run("change storage", [this, page, change = std::move(change)]() mutable -> base::Closure {
    std::optional<proto::StorageEvent> event = Apply(AreaOf(page, change.kind()), change);
    // A tab has one page at a time, so nobody else could hear of its sessionStorage.
    if (change.kind() != proto::STORAGE_LOCAL) return nullptr;
    return [this, page, number = change.number(), event = std::move(event)]() mutable {
      Announce(page, number, std::move(event));
    };
  });
}

std::optional<proto::StorageEvent> Storage::Apply(Area& area, proto::StorageChange& change) {
  const proto::StorageItem& item = change.item();
  if (!area.map.IsChangedBy(item)) return std::nullopt;
  proto::StorageEvent event;
  event.set_version(++area.version);
  std::optional<std::string> old_value = item.has_key() ? area.map.Get(item.key()) : std::nullopt;
  if (!area.map.HasRoomFor(item, context_.settings().storage().quota())) {
    event.set_is_correction(true);
    event.mutable_item()->set_key(item.key());
    if (old_value) event.mutable_item()->set_value(std::move(*old_value));
    return event;
  }
  area.map.Apply(item);
  if (context_.plan.has_profile() && change.kind() == proto::STORAGE_LOCAL) {
    if (item.has_key()) area.changed_keys.insert(item.key());
    area.was_cleared |= !item.has_key();
    if (!std::exchange(is_save_due_, true)) save_alarm_->Set(context_.Now() + kSaveDelay);
  }
  if (old_value) event.set_old_value(std::move(*old_value));
  event.set_url(change.url());
  *event.mutable_item() = std::move(*change.mutable_item());
  return event;
}

void Storage::Announce(const Page& writer, uint64_t number,
                       std::optional<proto::StorageEvent> event) {
  if (const Page* page = renderers_.Find(writer.id)) {
    last_changes_[page->id] = number;
    if (number % kMostUnconfirmed == 0) {
      page->Send("storage confirmed", [number](auto& out) { out.set_storage_seen(number); });
    }
  }
  if (!event) return;
  for (const auto& [id, page] : renderers_.pages()) {
    if (page.origin != writer.origin || page.tab == 0) continue;
    if ((id == writer.id) != event->is_correction()) continue;
    event->set_seen(last_changes_[id]);
    page.Send("storage event", [&event](auto& out) { *out.mutable_storage_event() = *event; });
  }
}

void Storage::Flush() {
  if (!context_.plan.has_profile()) return;
  Run("save to the profile", [this]() -> base::Closure {
    Save();
    return nullptr;
  });
}

void Storage::Save() {
  if (!std::exchange(is_save_due_, false)) return;
  proto::StoredData changes;
  for (auto& [place, area] : areas_) {
    if (!area.was_cleared && area.changed_keys.empty()) continue;
    proto::StoredData::Area& out = *changes.add_areas();
    out.set_origin(place.second);
    if (std::exchange(area.was_cleared, false)) out.add_items();
    for (const std::string& key : std::exchange(area.changed_keys, {})) {
      proto::StorageItem& item = *out.add_items();
      item.set_key(key);
      if (std::optional<std::string> value = area.map.Get(key)) item.set_value(std::move(*value));
    }
  }
  shell_.SaveStorage(changes);
}

// A large file goes out in parts as it is read, and no faster than the renderer takes them.
void Storage::ReadFile(const Page& page, const proto::FileRequest& request) {
  // A thread pool may answer in any order.
  base::Clock& clock = context_.process.clock();
  const base::TimePoint start = clock.Now() + clock.DrawRequestDelay();
  Run(
      "read file",
      [this, request, id = page.id, out = page.renderer->endpoint()]() mutable {
        AnswerFileRequest(context_.plan.file_root(), request, [&](proto::FileResult result) {
          proto::BrowserToRenderer message;
          message.set_page(id);
          *message.mutable_file_result() = std::move(result);
          out->WaitForRoom();
          out->Send("file result", message);
        });
        return base::Closure([to_release_on_ui = std::move(out)] {});
      },
      start);
}

}  // namespace browser
