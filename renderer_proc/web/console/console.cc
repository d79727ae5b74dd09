#include "renderer_proc/web/console/console.h"

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_format.h"
#include "base/strings.h"
#include "renderer_proc/web/console/format.h"
#include "renderer_proc/web/console/inspect.h"
#include "renderer_proc/web/console/inspect_layout.h"
#include "renderer_proc/web/console/output.h"
#include "renderer_proc/web/core/global_scope.h"
#include "script/bindings.h"

namespace web {
namespace {

using base::StrCat;
using script::Value;
using Arguments = script::Rest<Value>;
using Label = std::optional<std::string>;

// The Console standard's namespace.
class Console : public script::Object {
 public:
  Console(GlobalScope& scope, ConsoleStyle style) : scope_(scope), style_(style) {}

  void Declare(script::Members& members) {
    for (const char* level : {"log", "info", "debug", "warn", "error", "dirxml"}) {
      members.Function(level,
                       [this, level](const Arguments& args) { Say(level, FormatArguments(args)); });
    }
    members.Function("assert", &Console::Assert, *this);
    members.Function("trace", &Console::PrintStack, *this);
    members.Function("dir", &Console::Dir, *this);
    members.Function("table", &Console::Table, *this);
    members.Function("count", &Console::Count, *this);
    members.Function("countReset", &Console::CountReset, *this);
    members.Function("group", &Console::Group, *this);
    members.Function("groupCollapsed", &Console::Group, *this);
    members.Function("groupEnd", [this] { group_depth_ -= group_depth_ > 0; });
    // What has been printed stays, as it does when Node's output is not a terminal.
    members.Function("clear", [this] { group_depth_ = 0; });
    members.Function("time", &Console::Time, *this);
    members.Function("timeLog", &Console::TimeLog, *this);
    members.Function("timeEnd", &Console::TimeEnd, *this);
    members.Function("timeStamp", [](const Label& label) {
      const trace::Slice stamp(trace::Category::kStep, "console.timeStamp", 0, label.value_or(""));
    });
  }

 private:
  void Say(std::string_view level, const std::string& text) {
    const bool is_plain = level == "log" || level == "info" || level == "debug";
    const bool is_error =
        level == "warn" || level == "error" || level == "assert" || level == "trace";
    const bool is_node = style_ == ConsoleStyle::kNode;
    const Stream stream = is_plain || (is_node && !is_error) ? Stream::kOutput : Stream::kError;
    const size_t spaces = is_plain && !is_node ? 0 : 2 * group_depth_;
    Print(scope_, stream, level, spaces ? std::string(spaces, ' ') + Indent(text, spaces) : text);
  }

  void Assert(std::optional<bool> holds, const Arguments& args) {
    if (holds.value_or(false)) return;
    Say("assert", StrCat("Assertion failed", args.empty() ? "" : ": ", FormatArguments(args)));
  }

  void PrintStack(const Arguments& args) {
    Say("trace", StrCat("Trace", args.empty() ? "" : ": ", FormatArguments(args), "\n",
                        script::CurrentStack()));
  }

  void Dir(const std::optional<Value>& item, const script::Dictionary& options) {
    InspectOptions inspect;
    const Value depth = options.Get("depth");
    if (depth.is_null() || depth.is_number()) {
      inspect.depth = depth.is_null() || depth.As<double>() > INT_MAX ? INT_MAX : depth.As<int>();
    }
    Say("dir", Inspect(item.value_or(Value()), inspect));
  }

  void Table(const std::optional<Value>& data, std::optional<std::vector<std::string>> columns) {
    const Value rows = data.value_or(Value());
    Say("table", rows.is_object()
                     ? FormatTable(rows, std::move(columns).value_or(std::vector<std::string>()))
                     : FormatArguments({&rows, 1}));
  }

  static std::string NameOf(const Label& label) { return label.value_or("default"); }

  void Count(const Label& label) {
    Say("count", StrCat(NameOf(label), ": ", ++counts_[NameOf(label)]));
  }

  void CountReset(const Label& label) {
    if (!counts_.erase(NameOf(label)))
      Say("warn", "Count for '" + NameOf(label) + "' does not exist");
  }

  void Group(const Arguments& args) {
    if (!args.empty()) Say("group", FormatArguments(args));
    ++group_depth_;
  }

  void Time(const Label& label) {
    if (!timers_.emplace(NameOf(label), scope_.clock().Now()).second) {
      Say("warn", "Timer '" + NameOf(label) + "' already exists");
    }
  }

  void TimeLog(const Label& label, const Arguments& args) {
    const auto timer = timers_.find(NameOf(label));
    if (timer == timers_.end()) return Say("warn", "Timer '" + NameOf(label) + "' does not exist");
    scope_.Now();  // On the virtual clock, charges what script has done since.
    const double elapsed = base::ToMilliseconds(scope_.clock().Now() - timer->second);
    Say("time", absl::StrFormat("%s: %.3f%s%s%s", timer->first, elapsed,
                                style_ == ConsoleStyle::kNode ? "ms" : " ms",
                                args.empty() ? "" : " ", FormatArguments(args)));
  }

  void TimeEnd(const Label& label) {
    TimeLog(label, {});
    timers_.erase(NameOf(label));
  }

  GlobalScope& scope_;
  ConsoleStyle style_;
  size_t group_depth_ = 0;
  absl::flat_hash_map<std::string, uint64_t> counts_;
  absl::flat_hash_map<std::string, base::TimePoint> timers_;
};

}  // namespace

void InstallConsole(GlobalScope& scope, ConsoleStyle style) {
  script::ExtendGlobal([&scope, style](script::Members& global) {
    global.Lazy("console", [&scope, style] {
      auto& console = scope.Attach<Console>(scope, style);
      return script::NewNamespace("console",
                                  [&](script::Members& members) { console.Declare(members); });
    });
  });
}

}  // namespace web
