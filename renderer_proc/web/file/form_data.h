#pragma once

#include <functional>
#include <string>
#include <variant>

#include "renderer_proc/web/file/blob.h"
#include "renderer_proc/web/url/entry_list.h"

namespace web {

class GlobalScope;

// https://xhr.spec.whatwg.org/#interface-formdata
class FormData : public script::Object {
 public:
  static const script::Interface<FormData> kInterface;
  using EntryValue = std::variant<std::string, File*>;

  const EntryList<EntryValue>& entries() const { return entries_; }
  void Append(std::string name, EntryValue value) {
    entries_.emplace_back(std::move(name), std::move(value));
  }

  void Trace(script::Tracer& tracer) const override;

 private:
  static void Declare(script::Members& members);

  EntryList<EntryValue> entries_;
};

// How `new FormData(form, submitter)` reads a form. A worker has none.
struct FormDataHooks : script::Object {
  explicit FormDataHooks(GlobalScope& /*scope*/) {}

  // Throws if `form` is no form.
  std::function<void(FormData&, const script::Value& form, const script::Value& submitter)> fill;
};

}  // namespace web
