#pragma once

namespace web {

// Channels, ports and structuredClone.
void InstallMessaging();
// window.postMessage.
void InstallWindowMessaging();

}  // namespace web
