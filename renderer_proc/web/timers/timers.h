#pragma once

namespace web {

class GlobalScope;

// setTimeout, setInterval and their `clear` functions.
void InstallTimers(GlobalScope& scope);

}  // namespace web
