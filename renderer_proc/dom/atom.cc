#include "renderer_proc/dom/atom.h"

#include <mutex>

#include "absl/container/node_hash_set.h"
#include "base/strings.h"

namespace dom {
namespace {

// One table for the process, because the simulated world has several pages in one.
struct Table {
  std::mutex mutex;
  absl::node_hash_set<std::string> texts;
};

Table& TheTable() {
  static Table& table = *new Table;
  return table;
}

}  // namespace

const std::string Atom::kEmpty;

Atom::Atom(std::string_view text) {
  if (text.empty()) return;
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  text_ = &*table.texts.lazy_emplace(base::ToAbsl(text), [&](const auto& make) { make(text); });
}

Atom Atom::Find(std::string_view text) {
  Table& table = TheTable();
  const std::lock_guard lock(table.mutex);
  const auto found = table.texts.find(base::ToAbsl(text));
  Atom atom;
  if (found != table.texts.end()) atom.text_ = &*found;
  return atom;
}

}  // namespace dom
