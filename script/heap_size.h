#pragma once

#include <cstddef>
#include <functional>

namespace script {

// Has `observer` called after each full collection of this thread's heap, until it is replaced. It
// must not enter the engine.
void SetCollectionObserver(std::function<void()> observer);

// The bytes in this thread's heap, with what its objects own outside it.
size_t HeapSize();

}  // namespace script
