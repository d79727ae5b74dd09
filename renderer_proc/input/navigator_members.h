#pragma once

namespace input {

// navigator.userActivation and navigator.scheduling, which tell script of input outside its events.
void InstallNavigatorMembers();

}  // namespace input
