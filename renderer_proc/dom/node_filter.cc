#include "renderer_proc/dom/node_filter.h"

#include "absl/cleanup/cleanup.h"
#include "script/bindings.h"

namespace dom {
namespace {

constexpr uint32_t kShowAll = UINT32_MAX;

void DeclareConstants(script::Members& members) {
  members.Constant("FILTER_ACCEPT", NodeFilter::kAccept);
  members.Constant("FILTER_REJECT", NodeFilter::kReject);
  members.Constant("FILTER_SKIP", NodeFilter::kSkip);
  members.Constant("SHOW_ALL", kShowAll);
  for (int bit = 0; const std::string_view name : kNodeTypeNames) {
    members.Constant("SHOW_" + std::string(name), 1 << bit++);
  }
}

}  // namespace

const script::Interface<script::Object> NodeFilter::kInterface("NodeFilter", nullptr,
                                                               DeclareConstants);

NodeFilter::NodeFilter(std::optional<uint32_t> what_to_show,
                       const std::optional<script::Value>& callback)
    : what_to_show_(what_to_show.value_or(kShowAll)),
      callback_(callback.value_or(script::Value::Null())) {}

NodeFilter::Verdict NodeFilter::Judge(Node& node) {
  if (is_active_) {
    throw script::DomException("InvalidStateError", "Filter function can't be recursive");
  }
  if (!(what_to_show_ >> (static_cast<int>(node.type()) - 1) & 1)) return kSkip;
  const script::Value callback = callback_;
  if (callback.is_null()) return kAccept;

  is_active_ = true;
  const absl::Cleanup done = [this] { is_active_ = false; };
  const bool is_function = callback.is_function();
  const script::Value function = is_function ? callback : callback.Get("acceptNode");
  if (!function.is_function()) throw script::TypeError("The provided callback is not callable.");
  const base::JsLane lane("NodeFilter");
  const script::Value verdict = function.Call(lane, is_function ? script::Value() : callback, node);
  return static_cast<Verdict>(verdict.As<uint16_t>());
}

}  // namespace dom
