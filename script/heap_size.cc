#include "script/heap_size.h"

#include "js/GCAPI.h"
#include "script/convert.h"
#include "script/internal/realm.h"

namespace script {

void SetCollectionObserver(std::function<void()> observer) {
  thread_local std::function<void()> current;
  current = std::move(observer);
  const auto callback = [](JSContext*, JSGCStatus status, JS::GCReason, void*) {
    if (status == JSGC_END && current) current();
  };
  JS_SetGCCallback(internal::Context(), callback, nullptr);
}

size_t HeapSize() {
  const Value report =
      internal::ValueOf(internal::Check(js::gc::NewMemoryInfoObject(internal::Context())));
  return static_cast<size_t>(report.Get("gcBytes").As<double>() +
                             report.Get("mallocBytes").As<double>());
}

}  // namespace script
