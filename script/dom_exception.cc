#include "script/dom_exception.h"

#include <algorithm>
#include <array>

#include "js/Realm.h"
#include "script/bindings.h"
#include "script/internal/spidermonkey.h"

namespace script {
namespace {

// The names that have an old numeric code, which is their place here, from 1.
struct LegacyCode {
  std::string_view name;
  std::string_view constant;
};
constexpr std::array<LegacyCode, 25> kLegacyCodes = {{
    {"IndexSizeError", "INDEX_SIZE_ERR"},
    {{}, "DOMSTRING_SIZE_ERR"},
    {"HierarchyRequestError", "HIERARCHY_REQUEST_ERR"},
    {"WrongDocumentError", "WRONG_DOCUMENT_ERR"},
    {"InvalidCharacterError", "INVALID_CHARACTER_ERR"},
    {{}, "NO_DATA_ALLOWED_ERR"},
    {"NoModificationAllowedError", "NO_MODIFICATION_ALLOWED_ERR"},
    {"NotFoundError", "NOT_FOUND_ERR"},
    {"NotSupportedError", "NOT_SUPPORTED_ERR"},
    {"InUseAttributeError", "INUSE_ATTRIBUTE_ERR"},
    {"InvalidStateError", "INVALID_STATE_ERR"},
    {"SyntaxError", "SYNTAX_ERR"},
    {"InvalidModificationError", "INVALID_MODIFICATION_ERR"},
    {"NamespaceError", "NAMESPACE_ERR"},
    {"InvalidAccessError", "INVALID_ACCESS_ERR"},
    {{}, "VALIDATION_ERR"},
    {"TypeMismatchError", "TYPE_MISMATCH_ERR"},
    {"SecurityError", "SECURITY_ERR"},
    {"NetworkError", "NETWORK_ERR"},
    {"AbortError", "ABORT_ERR"},
    {"URLMismatchError", "URL_MISMATCH_ERR"},
    {"QuotaExceededError", "QUOTA_EXCEEDED_ERR"},
    {"TimeoutError", "TIMEOUT_ERR"},
    {"InvalidNodeTypeError", "INVALID_NODE_TYPE_ERR"},
    {"DataCloneError", "DATA_CLONE_ERR"},
}};

}  // namespace

DomExceptionObject::DomExceptionObject(std::string name, std::string message)
    : name_(std::move(name)),
      message_(std::move(message)),
      saved_stack_(Exception(Value()).saved_stack()) {}

int DomExceptionObject::code() const {
  const auto* found = std::ranges::find(kLegacyCodes, name_, &LegacyCode::name);
  if (name_.empty() || found == kLegacyCodes.end()) return 0;
  return static_cast<int>(found - kLegacyCodes.begin()) + 1;
}

const Interface<DomExceptionObject> DomExceptionObject::kInterface(
    "DOMException", nullptr, [](Members& members) {
      members.Constructor(
          [](std::optional<std::string> message, std::optional<std::string> name) -> Object& {
            return New<DomExceptionObject>(std::move(name).value_or("Error"),
                                           std::move(message).value_or(""));
          });
      members.Attribute("code", &DomExceptionObject::code);
      members.Attribute("name", &DomExceptionObject::name);
      members.Attribute("message", &DomExceptionObject::message);
      for (int code = 0; const LegacyCode& legacy : kLegacyCodes) {
        members.Constant(legacy.constant, ++code);
      }
      members.Serializable([](DomExceptionObject& self) {
        return [name = self.name(), message = self.message()]() -> Object& {
          return New<DomExceptionObject>(name, message);
        };
      });
      JSObject* error_prototype = internal::Check(JS::GetRealmErrorPrototype(internal::Context()));
      PrototypeOf(kInterface).SetPrototype(internal::ValueOf(error_prototype));
    });

}  // namespace script
