#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/modules/import_map.h"
#include "script/module.h"

namespace web {

struct Resource;

// A module with all that it imports, or why there is none.
struct ModuleGraph {
  script::Root<script::Module> module;
  // Without a module, either some file did not come, or one had this error in its syntax.
  bool failed_to_fetch = false;
  script::Value error;
};

// HTML's "module map": a realm's one module for each URL. Get it with GlobalScope::Get.
class ModuleMap : public script::Object {
 public:
  using Done = absl::AnyInvocable<void(const ModuleGraph&)>;
  using Fetched = absl::AnyInvocable<void(const Resource&)>;

  explicit ModuleMap(GlobalScope& scope);

  // `done` is called in a task, never inline.
  void FetchGraph(const std::string& url, Done done);
  void FetchInlineGraph(const script::Source& source, Done done);
  // HTML's "run a module script". What goes wrong is reported, even after a top-level await.
  void Run(const ModuleGraph& graph);

  // Reports what is wrong with it.
  void RegisterImportMap(std::string_view json);

  // For script::Host.
  void Import(const script::DynamicImport& import);
  void FinalizeImportMeta(const script::Value& meta, const std::string& module_url);

  void Trace(script::Tracer& tracer) const override { tracer.Visit(entries_); }

  // These start as the web's, and another kind of host may replace them. The first gives a URL or
  // throws; the second answers in a task, and tells the console of a failure.
  std::function<std::string(const std::string& specifier, const std::string& referrer)> resolve;
  std::function<void(const std::string& url, Fetched done)> fetch;

 private:
  struct Entry {
    void Trace(script::Tracer& tracer) const { tracer.Visit(module, error); }

    bool is_fetching = true;
    script::Module* module = nullptr;
    script::Traced error;
    // Each specifier, with its URL.
    std::vector<std::pair<std::string, std::string>> imports;
    std::vector<base::Closure> waiting;
  };
  struct GraphFetch;

  void Compile(Entry& entry, const script::Source& source);
  void Visit(const std::shared_ptr<GraphFetch>& graph, const std::string& key);
  void Want(const std::shared_ptr<GraphFetch>& graph, const std::string& key);
  void DidFetch(const std::string& url, const Resource& resource);
  void Start(const std::string& key, Done done);
  ModuleGraph Assemble(const std::string& root_key);

  GlobalScope& scope_;
  ImportMap import_map_;
  // By URL. An inline module has a key that is no URL.
  std::map<std::string, Entry> entries_;
};

// Makes `import()` and `import.meta` work.
void InstallModules(GlobalScope& scope);

}  // namespace web
