#include "renderer_proc/web/file/form_data.h"

#include "renderer_proc/web/core/global_scope.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;
using Name = const std::string&;
using FileName = const std::optional<std::string>&;

FormData& Construct(const std::optional<Value>& form, const std::optional<Value>& submitter) {
  auto& data = script::New<FormData>();
  if (!form) return data;
  const auto& fill = GlobalScope::Current().Get<FormDataHooks>().fill;
  if (!fill) throw script::TypeError("parameter 1 is not of type 'HTMLFormElement'.");
  fill(data, *form, submitter.value_or(Value()));
  return data;
}

FormData::EntryValue MakeEntry(const Value& value, FileName file_name) {
  const Blob* blob = script::Cast<Blob>(value);
  if (!blob && file_name) throw script::TypeError("parameter 2 is not of type 'Blob'.");
  if (!blob) return value.As<std::string>();
  File* file = script::Cast<File>(value);
  if (file && !file_name) return file;
  return &script::New<File>(blob->bytes(), blob->type(), file_name.value_or("blob"),
                            file ? std::optional(file->last_modified()) : std::nullopt);
}

}  // namespace

void FormData::Trace(script::Tracer& tracer) const {
  for (const auto& [name, value] : entries_) {
    if (File* const* file = std::get_if<File*>(&value)) tracer.Visit(*file);
  }
}

void FormData::Declare(script::Members& members) {
  members.Constructor(Construct);
  members.Method("append", [](FormData& self, Name name, const Value& value, FileName file_name) {
    self.Append(name, MakeEntry(value, file_name));
  });
  members.Method("delete", [](FormData& self, Name name) {
    std::erase_if(self.entries_, [&](const auto& entry) { return entry.first == name; });
  });
  members.Method("get",
                 [](FormData& self, Name name) { return FirstValueOf(self.entries_, name); });
  members.Method("getAll",
                 [](FormData& self, Name name) { return AllValuesOf(self.entries_, name); });
  members.Method("has", [](FormData& self, Name name) {
    return FirstValueOf(self.entries_, name).has_value();
  });
  members.Method("set", [](FormData& self, Name name, const Value& value, FileName file_name) {
    SetEntry(self.entries_, name, MakeEntry(value, file_name));
  });
  members.PairIterable([](FormData& self, size_t index) { return EntryAt(self.entries_, index); });
}

const script::Interface<FormData> FormData::kInterface("FormData", nullptr, Declare);

}  // namespace web
