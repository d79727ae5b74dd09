#pragma once

#include <list>
#include <vector>

#include "browser_proc/renderers.h"
#include "proto/plugin.pb.h"

namespace browser {

// The plugin processes: one for each <embed> that runs a plugin. A dead one is not restarted. Its
// page learns of the death from their own channel.
class Plugins {
 public:
  Plugins(Context& context, Services& services);

  // Returns false if the page asks for more than any page may have.
  bool Start(const Page& page);
  std::vector<Peer*> Of(const Page& page);

 private:
  using Process = PeerOf<proto::BrowserToPlugin, proto::PluginToBrowser>;
  struct Plugin {
    PageId page = 0;
    std::optional<Process> process;
  };
  using Place = std::list<Plugin>::iterator;

  void OnMessage(Place plugin, const proto::PluginToBrowser& message);

  Context& context_;
  Services& services_;
  std::list<Plugin> plugins_;
};

}  // namespace browser
