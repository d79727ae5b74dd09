#include "browser_proc/plugins.h"

#include "base/strings.h"
#include "base/units.h"

namespace browser {
namespace {

using base::Method;

// Far more than a renderer lets a page have, since those that it has let go take a moment to end.
constexpr size_t kMostPluginsOfPage = 128;

}  // namespace

Plugins::Plugins(Context& context, Services& services) : context_(context), services_(services) {
  Peer::AdoptChannels(context, Method::kPluginControl);
}

bool Plugins::Start(const Page& page) {
  if (Of(page).size() >= kMostPluginsOfPage) return false;
  if (!context_.is_running()) return true;
  const Place plugin = plugins_.emplace(plugins_.end());
  plugin->page = page.id;
  const auto on_loss = [this, plugin](const std::string& why) {
    context_.Notify("the plugin process " + why);
    plugins_.erase(plugin);
  };
  const Process& process = plugin->process.emplace(
      context_, base::RoleKind::kPlugin, Method::kPluginControl,
      [this, plugin](const auto& message) { OnMessage(plugin, message); }, on_loss);
  services_.Serve(process, Method::kGpuFrames);
  services_.Serve(process, Method::kNetworkLoad);
  context_.launcher.Connect(Method::kPluginPage, page.renderer->id(), process.id());
  return true;
}

void Plugins::OnMessage(Place plugin, const proto::PluginToBrowser& message) {
  if (message.has_done()) {
    plugins_.erase(plugin);
  } else if (message.has_hung()) {
    const base::Duration timeout(context_.settings().hang().timeout());
    const std::string_view stack = base::Trim(message.hung().stack(), "\n");
    plugin->process->End(base::StrCat("hung: one task held its thread for hang.timeout, ",
                                      base::FormatDuration(timeout), stack.empty() ? "" : "\n",
                                      stack));
  } else if (message.has_out_of_memory()) {
    plugin->process->End("passed renderer.memory_limit");
  } else {
    plugin->process->End("sent a malformed message");
  }
}

std::vector<Peer*> Plugins::Of(const Page& page) {
  std::vector<Peer*> found;
  for (Plugin& plugin : plugins_) {
    if (plugin.page == page.id) found.push_back(&*plugin.process);
  }
  return found;
}

}  // namespace browser
