#pragma once

#include <string>

namespace web {

class GlobalScope;

// A version 4 UUID.
std::string RandomUuid(GlobalScope& scope);

// crypto.getRandomValues and crypto.randomUUID.
// Simplified: they draw on the run's generator, so that --seed repeats them. They keep no secret.
void InstallCrypto();

}  // namespace web
