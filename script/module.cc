#include "script/module.h"

#include "js/Modules.h"
#include "script/internal/compile.h"
#include "script/internal/functions.h"
#include "script/native.h"

namespace script {

using internal::Check;
using internal::Context;
using internal::Guard;
using internal::HandleOf;
using internal::Local;
using internal::ObjectOf;
using internal::ValueOf;

namespace {

std::string SpecifierOf(JS::HandleObject request) {
  return internal::ToUtf8(Check(JS::GetModuleRequestSpecifier(Context(), request)));
}

// A referrer is a Module's wrapper or, for import() alone, a classic script's URL.
JSObject* Resolve(JSContext* /*context*/, JS::HandleValue referrer, JS::HandleObject request) {
  Module* found = nullptr;
  Guard([&] {
    found = Cast<Module>(ValueOf(referrer))->FindImport(SpecifierOf(request));
    if (!found) throw TypeError("The module '" + SpecifierOf(request) + "' has not been fetched.");
  });
  return found ? ObjectOf(found->record().raw()) : nullptr;
}

bool FillImportMeta(JSContext* /*context*/, JS::HandleValue referrer, JS::HandleObject meta) {
  return Guard([&] {
    internal::CurrentHost().FinalizeImportMeta(ValueOf(meta.get()),
                                               Cast<Module>(ValueOf(referrer))->url());
  });
}

bool StartImport(JSContext* /*context*/, JS::HandleValue referrer, JS::HandleObject request,
                 JS::HandleObject promise) {
  return Guard([&] {
    internal::CurrentHost().LoadImportedModule(
        {ValueOf(referrer), ValueOf(request.get()), Promise(ValueOf(promise.get()))});
  });
}

}  // namespace

void internal::InstallModuleHooks() {
  JSRuntime* runtime = JS_GetRuntime(Context());
  JS::SetModuleResolveHook(runtime, Resolve);
  JS::SetModuleMetadataHook(runtime, FillImportMeta);
  JS::SetModuleDynamicImportHook(runtime, StartImport);
}

const Interface<Module> Module::kInterface("Object", nullptr);

Module::Module(const Source& source) : url_(source.url) {
  internal::CompilerInput input(source);
  record_ = ValueOf(Check(JS::CompileModule(Context(), input.options, input.text)));
  JS::SetModulePrivate(ObjectOf(record_.raw()), internal::FromRaw(wrapper().raw()));
}

std::vector<std::string> Module::requests() const {
  const Value list = ValueOf(Check(JS::GetRequestedModules(Context(), Local(record_))));
  std::vector<std::string> specifiers(list.Get("length").As<uint32_t>());
  for (uint32_t i = 0; i < specifiers.size(); ++i) {
    specifiers[i] =
        internal::ToUtf8(Check(JS::GetRequestedModuleSpecifier(Context(), HandleOf(list.Get(i)))));
  }
  return specifiers;
}

Module* Module::FindImport(const std::string& specifier) const {
  const auto found = imports_.find(specifier);
  return found == imports_.end() ? nullptr : found->second;
}

void Module::Link() { Check(JS::ModuleInstantiate(Context(), Local(record_))); }

Promise Module::Evaluate(const base::JsLane& lane) {
  lane.CheckHasThread();
  const internal::CallSite no_call;
  JS::RootedValue result(Context());
  try {
    Check(JS::ModuleEvaluate(Context(), Local(record_), &result));
  } catch (const Exception& exception) {
    return Promise::Rejected(exception.value());
  }
  return Promise::Resolved(ValueOf(result));
}

Value Module::Namespace() const {
  return ValueOf(Check(JS::GetModuleNamespace(Context(), Local(record_))));
}

std::string DynamicImport::specifier() const { return SpecifierOf(Local(request_)); }

std::string DynamicImport::referrer_url() const {
  if (const auto* module = Cast<Module>(referrer_)) return module->url();
  return referrer_.is_string() ? referrer_.As<std::string>() : "";
}

void DynamicImport::Finish(const base::JsLane& lane, Module& module) const {
  try {
    module.Link();
  } catch (const Exception& exception) {
    return Fail(exception.value());
  }
  const auto resolve = [promise = promise_, root = Root<Module>(module)] {
    promise.Resolve(root->Namespace());
  };
  const auto reject = [promise = promise_](const Value& error) { promise.Reject(error); };
  module.Evaluate(lane).Then(NewFunction("", resolve), NewFunction("", reject));
}

}  // namespace script
