#include "renderer_proc/node/library.h"

#include <cstring>
#include <map>

#include "base/strings.h"
#include "renderer_proc/node/files.h"
#include "renderer_proc/node/tick_queue.h"
#include "renderer_proc/web/console/format.h"
#include "renderer_proc/web/console/inspect.h"
#include "renderer_proc/web/console/output.h"
#include "script/bindings.h"

namespace node {
namespace {

using script::Value;

constexpr std::array kModuleParameters = {"exports", "require", "module", "__filename",
                                          "__dirname"};

Value CompileModule(std::string_view text, const std::string& url) {
  return script::CompileFunction({.text = text, .url = url}, "", kModuleParameters);
}

Value ToScript(const proto::FileResult& result) {
  Value object = Value::NewObject();
  if (result.error() != 0) {
    const char* code = strerrorname_np(result.error());
    object.Set("code", code ? code : "UNKNOWN");
    object.Set("errno", -result.error());
    object.Set("description", base::ToLower(std::strerror(result.error())));
    return object;
  }
  object.Set("contents", script::NewArrayBuffer(result.contents()));
  object.Set("names", std::vector(result.names().begin(), result.names().end()));
  object.Set("mode", result.mode());
  object.Set("size", result.size());
  object.Set("mtimeMs", result.modified_ms());
  return object;
}

Files::Operation ToOperation(std::string_view name) {
  constexpr std::array<std::string_view, 3> kNames = {"open", "stat", "scandir"};
  return static_cast<Files::Operation>(script::ParseEnum(name, kNames, "Operation"));
}

std::string Inspect(const Value& value, const script::Dictionary& given) {
  web::InspectOptions options;
  given.Read("breakLength", options.break_length);
  given.Read("compact", options.compact);
  given.Read("depth", options.depth);
  given.Read("maxArrayLength", options.max_array_length);
  given.Read("maxStringLength", options.max_string_length);
  return web::Inspect(value, options);
}

class Library : public script::Object {
 public:
  Library(NodeScope& scope, Files& files, std::string working_directory)
      : scope_(scope), files_(files), working_directory_(std::move(working_directory)) {}

  Value Require(const std::string& name) {
    if (const auto found = modules_.find(name); found != modules_.end())
      return found->second.get().Get("exports");
    const Value module = Value::NewObject();
    modules_[name] = module;
    if (name == "binding") {
      module.Set("exports", script::NewNamespace("binding", [this](script::Members& members) {
                   DeclareBinding(members);
                 }));
    } else {
      // Its files name each other as "./events.js".
      const auto require = [this](const std::string& path) {
        return Require(path.substr(2, path.size() - 5));
      };
      module.Set("exports", Value::NewObject());
      CompileModule(EmbeddedScript(name + ".js"), "node:" + name)
          .Call(base::JsLane("Node's library", name), Value(), module.Get("exports"),
                script::NewFunction("require", require), module);
    }
    return module.Get("exports");
  }

  void Trace(script::Tracer& tracer) const override { tracer.Visit(modules_); }

 private:
  // lib/binding.d.ts describes these.
  void DeclareBinding(script::Members& members) {
    members.Function("compile", CompileModule);
    members.Function("inspect", Inspect);
    members.Function(
        "format", [](const script::Rest<Value>& values) { return web::FormatArguments(values); });
    members.Function("write", [this](bool is_error, std::string_view text) {
      web::PrintRaw(scope_, is_error ? web::Stream::kError : web::Stream::kOutput, text);
    });
    members.Function("cwd", [this] { return working_directory_; });
    members.Function("scriptPath", [this] { return scope_.url(); });
    members.Function("setProcess", [this](const Value& process) { scope_.set_process(process); });
    members.Function("nextTick", &TickQueue::NextTick, *scope_.Find<TickQueue>());
    members.Function("exit", [this] {
      scope_.EmitExit(scope_.exit_code().value_or(0));
      scope_.Exit(0);
    });
    members.Function("askSync", [this](std::string_view operation, const std::string& path) {
      return ToScript(files_.Wait(ToOperation(operation), path));
    });
    members.Function("ask", [this](std::string_view operation, const std::string& path,
                                   const script::Function& callback) {
      files_.Start(ToOperation(operation), path, [this, callback](const proto::FileResult& result) {
        scope_.InvokeCallback("fs callback", callback, Value(), ToScript(result));
      });
    });
  }

  NodeScope& scope_;
  Files& files_;
  std::string working_directory_;
  std::map<std::string, script::Traced> modules_;
};

}  // namespace

void InstallLibrary(NodeScope& scope, Files& files, std::string working_directory) {
  scope.Attach<Library>(scope, files, std::move(working_directory));
}

Value RequireLibrary(std::string_view name) {
  return NodeScope::Current().Find<Library>()->Require(std::string(name));
}

}  // namespace node
