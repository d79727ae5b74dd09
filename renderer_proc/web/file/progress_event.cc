#include "renderer_proc/web/file/progress_event.h"

#include "script/bindings.h"

namespace web {

void ProgressEventInit::ReadFrom(const script::Dictionary& options) {
  EventInit::ReadFrom(options);
  options.Read("lengthComputable", length_computable);
  options.Read("loaded", loaded);
  options.Read("total", total);
}

const script::Interface<ProgressEvent> ProgressEvent::kInterface(
    "ProgressEvent", &Event::kInterface, [](script::Members& members) {
      members.Constructor<ProgressEvent, std::string, ProgressEventInit>();
      members.Attribute("lengthComputable",
                        [](ProgressEvent& self) { return self.init_.length_computable; });
      members.Attribute("loaded", [](ProgressEvent& self) { return self.init_.loaded; });
      members.Attribute("total", [](ProgressEvent& self) { return self.init_.total; });
    });

void FireProgress(EventTarget& target, const char* type, size_t loaded,
                  std::optional<size_t> total) {
  if (!target.HasListener(type)) return;
  const ProgressEventInit init = {.length_computable = total.has_value(),
                                  .loaded = static_cast<double>(loaded),
                                  .total = static_cast<double>(total.value_or(0))};
  target.Fire(script::New<ProgressEvent>(type, init));
}

}  // namespace web
