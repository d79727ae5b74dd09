#pragma once

#include <map>
#include <string>
#include <vector>

#include "script/engine.h"
#include "script/object.h"

namespace script {

// One compiled JavaScript module. Finding and fetching its imports is the host's business.
class Module : public Object {
 public:
  static const Interface<Module> kInterface;

  // Throws a SyntaxError.
  explicit Module(const Source& source);

  const std::string& url() const { return url_; }
  // The specifiers that it imports from, in order.
  std::vector<std::string> requests() const;
  // Says which module a specifier means. All must be known, for the whole graph, before Link.
  void SetImport(const std::string& specifier, Module& module) { imports_[specifier] = &module; }
  Module* FindImport(const std::string& specifier) const;

  // Joins the graph's imports to its exports. Throws a SyntaxError when one is missing.
  void Link();
  // Runs each module of the graph that has not run. The promise settles at once unless there is a
  // top-level await, and is rejected with whatever is thrown.
  Promise Evaluate(const base::JsLane& lane);

  Value Namespace() const;

  const Traced& record() const { return record_; }
  void Trace(Tracer& tracer) const override { tracer.Visit(record_, imports_); }

 private:
  std::string url_;
  Traced record_;
  std::map<std::string, Module*> imports_;
};

// One `import()` that waits for its module.
class DynamicImport {
 public:
  DynamicImport(const Value& referrer, const Value& request, const Promise& promise)
      : referrer_(referrer), request_(request), promise_(promise) {}

  std::string specifier() const;
  // The URL of the script or module that asked. Empty when that is not known.
  std::string referrer_url() const;

  // Links and evaluates the module, whose graph must be complete, then settles the promise.
  void Finish(const base::JsLane& lane, Module& module) const;
  void Fail(const Value& error) const { promise_.Reject(error); }

 private:
  Value referrer_;
  Value request_;
  Promise promise_;
};

}  // namespace script
