#pragma once

#include <functional>
#include <string>

#include "net/message.h"

namespace web {

class GlobalScope;

// What PerformanceResourceTiming says of one finished load.
struct ResourceTiming {
  std::string url;             // As first asked for.
  std::string initiator_type;  // "navigation" for the document itself.
  int status = 0;              // Zero if the load failed, or if script may not know.
  std::string content_type;
  net::LoadTiming timing;
};

// Has `observer` told of each http(s) load of this global, before whoever asked for it is.
void OnResourceTiming(GlobalScope& scope, std::function<void(const ResourceTiming&)> observer);

}  // namespace web
