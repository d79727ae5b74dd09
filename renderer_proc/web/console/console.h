#pragma once

namespace web {

class GlobalScope;

// On a page, standard output has only the lines of log, info and debug, just as they are. Node
// also sends groups, tables, counts and times there, and indents what is inside a group.
enum class ConsoleStyle { kBrowser, kNode };

// Gives the global object its `console`.
void InstallConsole(GlobalScope& scope, ConsoleStyle style);

}  // namespace web
