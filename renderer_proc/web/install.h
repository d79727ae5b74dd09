#pragma once

namespace web {

class GlobalScope;

// The APIs that a page and a worker both have.
void InstallSharedApis(GlobalScope& scope);
// Those of this folder that only a page has.
void InstallWindowApis(GlobalScope& window);
// Those that Node has too.
void InstallNodeApis(GlobalScope& scope);

}  // namespace web
