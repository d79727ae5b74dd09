#pragma once

#include <cstdint>

namespace proto {
class StorageEvent;
}

// HTML, "Web storage".
namespace web {

class GlobalScope;

// localStorage, sessionStorage and StorageEvent.
void InstallStorage(GlobalScope& window);

// Another page has changed localStorage: updates this one's copy, and fires `storage`.
void DidChangeStorage(GlobalScope& window, const proto::StorageEvent& change);
// The browser has applied this page's changes to localStorage, up to this number.
void DidConfirmStorage(GlobalScope& window, uint64_t number);

}  // namespace web
