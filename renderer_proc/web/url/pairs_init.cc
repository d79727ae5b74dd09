#include "renderer_proc/web/url/pairs_init.h"

#include "script/convert.h"

namespace web {

using script::Value;

void ForEachPair(const Value& init, std::string_view wrong_length,
                 absl::FunctionRef<void(const Value&, const Value&)> visit) {
  if (!init.is_iterable()) {
    for (const std::string& key : init.Keys()) visit(Value::From(key), init.Get(key));
    return;
  }
  for (const std::vector<Value>& pair : init.As<std::vector<std::vector<Value>>>()) {
    if (pair.size() != 2) throw script::TypeError(wrong_length);
    visit(pair[0], pair[1]);
  }
}

}  // namespace web
