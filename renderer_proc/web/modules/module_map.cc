#include "renderer_proc/web/modules/module_map.h"

#include <deque>
#include <ranges>
#include <set>

#include "base/strings.h"
#include "renderer_proc/web/core/agent.h"
#include "renderer_proc/web/fetch/resource.h"
#include "script/native.h"

namespace web {

// One walk over a graph, which goes on as each of its files arrives.
struct ModuleMap::GraphFetch {
  std::string root_key;
  Done done;
  std::set<std::string> visited;
  int outstanding = 0;
};

void InstallModules(GlobalScope& scope) {
  scope.agent().SetModuleHooks({
      [&scope](const script::DynamicImport& import) { scope.Get<ModuleMap>().Import(import); },
      [&scope](const script::Value& meta, const std::string& url) {
        scope.Get<ModuleMap>().FinalizeImportMeta(meta, url);
      },
  });
}

ModuleMap::ModuleMap(GlobalScope& scope) : scope_(scope) {
  resolve = [this](const std::string& specifier, const std::string& referrer) {
    // An inline script has the page's URL, but <base> decides what its imports mean.
    const bool is_inline = referrer.empty() || referrer == scope_.url();
    const auto base = net::Url::Parse(is_inline ? scope_.base_url() : referrer);
    return import_map_.Resolve(specifier, base.value_or(net::Url())).href();
  };
  fetch = [this](const std::string& url, Fetched done) {
    LoadResource(scope_,
                 {.url = net::Url::Parse(url).value_or(net::Url()),
                  .destination = net::Destination::kModule,
                  .initiator_type = "script"},
                 [this, done = std::move(done)](const Resource& resource) mutable {
                   if (!resource.ok()) scope_.Warn(resource.Failure());
                   done(resource);
                 });
  };
}

void ModuleMap::FetchGraph(const std::string& url, Done done) { Start(url, std::move(done)); }

void ModuleMap::FetchInlineGraph(const script::Source& source, Done done) {
  const std::string key = base::StrCat("inline module ", entries_.size());
  Compile(entries_[key], source);
  Start(key, std::move(done));
}

void ModuleMap::Start(const std::string& key, Done done) {
  const auto graph = std::make_shared<GraphFetch>(GraphFetch{key, std::move(done)});
  Visit(graph, key);
  if (graph->outstanding > 0) return;
  scope_.loop().QueueTask(loop::TaskSource::kNetworking, "module is ready",
                          [this, graph] { graph->done(Assemble(graph->root_key)); });
}

void ModuleMap::Visit(const std::shared_ptr<GraphFetch>& graph, const std::string& key) {
  for (std::deque<std::string> to_visit = {key}; !to_visit.empty(); to_visit.pop_front()) {
    const std::string& next = to_visit.front();
    if (!graph->visited.insert(next).second) continue;
    const auto known = entries_.find(next);
    if (known == entries_.end() || known->second.is_fetching) {
      Want(graph, next);
      continue;
    }
    for (const auto& [specifier, url] : known->second.imports) to_visit.push_back(url);
  }
}

void ModuleMap::Want(const std::shared_ptr<GraphFetch>& graph, const std::string& key) {
  const auto [entry, is_new] = entries_.try_emplace(key);
  ++graph->outstanding;
  entry->second.waiting.emplace_back([this, graph, key] {
    graph->visited.erase(key);
    Visit(graph, key);
    if (--graph->outstanding == 0) graph->done(Assemble(graph->root_key));
  });
  if (is_new) fetch(key, [this, key](const Resource& resource) { DidFetch(key, resource); });
}

void ModuleMap::DidFetch(const std::string& url, const Resource& resource) {
  Entry& entry = entries_[url];
  entry.is_fetching = false;
  if (resource.ok()) {
    // The module knows the fragment that it was asked for by, unless it was redirected.
    const std::string final_url = resource.url.href();
    Compile(entry,
            {.text = resource.Text(), .url = url.starts_with(final_url + '#') ? url : final_url});
  }
  for (base::Closure& resume : std::exchange(entry.waiting, {})) resume();
}

void ModuleMap::Compile(Entry& entry, const script::Source& source) {
  const base::JsLane lane("compile module", source.url);
  entry.is_fetching = false;
  try {
    auto& module = script::New<script::Module>(source);
    for (const std::string& specifier : module.requests()) {
      entry.imports.emplace_back(specifier, resolve(specifier, source.url));
    }
    entry.module = &module;
  } catch (const script::Exception& exception) {
    entry.imports.clear();
    entry.error = exception.value();
  }
}

// Goes through the graph in a fixed order, so that which error is reported does not depend on
// which file came first.
ModuleGraph ModuleMap::Assemble(const std::string& root_key) {
  ModuleGraph graph;
  std::set<const Entry*> seen;
  for (std::vector<const Entry*> stack = {&entries_[root_key]}; !stack.empty();) {
    const Entry& entry = *stack.back();
    stack.pop_back();
    if (!seen.insert(&entry).second) continue;
    if (!entry.module && entry.error.is_undefined()) return {.failed_to_fetch = true};
    if (!entry.module && graph.error.is_undefined()) graph.error = entry.error;
    for (const auto& [specifier, url] : std::views::reverse(entry.imports)) {
      const Entry& imported = entries_[url];
      if (imported.module) entry.module->SetImport(specifier, *imported.module);
      stack.push_back(&imported);
    }
  }
  if (graph.error.is_undefined()) graph.module = entries_[root_key].module;
  return graph;
}

void ModuleMap::Run(const ModuleGraph& graph) {
  const std::string url = graph.module ? graph.module->url() : "";
  scope_.loop().RunScript("module", url, [&](const base::JsLane& lane) {
    if (!graph.module) throw script::Exception(graph.error);
    graph.module->Link();
    const auto report = [this](const script::Value& error) {
      scope_.ReportException(script::Exception(error));
    };
    graph.module->Evaluate(lane).Then({}, script::NewFunction("", report));
  });
}

void ModuleMap::RegisterImportMap(std::string_view json) {
  scope_.loop().RunScript("import map", {}, [&](const base::JsLane&) {
    import_map_.Merge(json, net::Url::Parse(scope_.base_url()).value_or(net::Url()));
  });
}

void ModuleMap::Import(const script::DynamicImport& import) {
  std::string url;
  try {
    url = resolve(import.specifier(), import.referrer_url());
  } catch (const script::Exception& exception) {
    return import.Fail(exception.value());
  }
  FetchGraph(url, [this, import, url](const ModuleGraph& graph) {
    scope_.loop().RunScript("import()", url, [&](const base::JsLane& lane) {
      if (graph.module) return import.Finish(lane, *graph.module);
      if (!graph.failed_to_fetch) return import.Fail(graph.error);
      import.Fail(script::NewError(script::ErrorType::kTypeError,
                                   "Failed to fetch dynamically imported module: " + url));
    });
  });
}

void ModuleMap::FinalizeImportMeta(const script::Value& meta, const std::string& module_url) {
  meta.Set("url", module_url);
  meta.Set("resolve", script::NewFunction("resolve", [this, module_url](const std::string& name) {
             return resolve(name, module_url);
           }));
}

}  // namespace web
