#pragma once

namespace web {

class GlobalScope;

// The APIs that a page and a worker both have.
void InstallSharedApis(GlobalScope& scope);
// Those of this folder that only a page has.
void InstallWindowApis(GlobalScope& window);

}  // namespace web
