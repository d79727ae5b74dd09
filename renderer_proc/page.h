#pragma once

#include <cstdint>

namespace compositor {
class Compositor;
}
namespace plugins {
class Switchboard;
}
namespace proto {
class Navigate;
}
namespace threads {
class EventTriggerThread;
}
namespace web {
class Agent;
}

namespace renderer {

// Gives the agent a window with every API, and starts to load the page into it.
void OpenPage(web::Agent& agent, uint32_t page, const proto::Navigate& navigation,
              compositor::Compositor& compositor, threads::EventTriggerThread& event_trigger,
              plugins::Switchboard& switchboard);

}  // namespace renderer
