#pragma once

namespace html {

// Adds what HTML gives to the window: `location`, `history`, `alert`, `onload` and so on.
void InstallWindowMembers();

}  // namespace html
