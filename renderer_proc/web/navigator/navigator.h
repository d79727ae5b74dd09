#pragma once

#include "script/object.h"

namespace web {

// Gives a page or a worker `navigator`, `origin` and their kin: what it can learn of the
// browser that runs it.
enum class GlobalKind { kWindow, kWorker };
void InstallNavigator(GlobalKind kind);

// The window's, for others to extend.
extern const script::Interface<script::Object> kNavigatorInterface;

}  // namespace web
