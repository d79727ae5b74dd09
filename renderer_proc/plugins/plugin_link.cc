#include "renderer_proc/plugins/plugin_link.h"

namespace plugins {

Switchboard::Switchboard(base::Process& process, base::TaskRunner& runner) : runner_(runner) {
  process.OnChannel(base::Method::kPluginPage, runner, [this](auto channel) {
    std::unique_lock lock(mutex_);
    if (waiting_.empty()) return;
    const std::shared_ptr<PluginLink> link = waiting_.front().lock();
    waiting_.pop_front();
    lock.unlock();
    if (link) link->Adopt(std::move(channel));
  });
}

void Switchboard::AwaitProcess(std::weak_ptr<PluginLink> link) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back(std::move(link));
}

PluginLink::PluginLink(web::GlobalScope& page, Switchboard& switchboard, Client& client)
    : process_(page.services().process),
      switchboard_(switchboard),
      inbox_(page.loop().inbox()),
      loop_(page.loop()),
      client_(&client),
      browser_(&page.services().browser) {}

void PluginLink::Start(proto::StartPlugin start) {
  const std::lock_guard lock(mutex_);
  *unsent_.emplace_front("start plugin", proto::PageToPlugin()).second.mutable_start() =
      std::move(start);
  starting_ = base::KeepAlive(process_.activity());
  switchboard_.AwaitProcess(weak_from_this());
  proto::RendererToBrowser request;
  request.set_start_plugin(true);
  browser_->Send("start plugin", request);
}

void PluginLink::Send(std::string_view name, proto::PageToPlugin message) {
  const std::lock_guard lock(mutex_);
  if (endpoint_) return endpoint_->Send(name, message);
  if (!is_dead_) unsent_.emplace_back(name, std::move(message));
}

std::optional<proto::PluginToPage> PluginLink::Call(std::string argument) {
  proto::PageToPlugin message;
  message.set_call(std::move(argument));
  Send("call to plugin", std::move(message));
  loop_.BlockUntil([this] {
    const std::lock_guard lock(mutex_);
    return answer_ || is_dead_;
  });
  const std::lock_guard lock(mutex_);
  return std::exchange(answer_, std::nullopt);
}

void PluginLink::Close() {
  client_ = nullptr;
  {
    const std::lock_guard lock(mutex_);
    browser_ = nullptr;
  }
  switchboard_.runner().Post("close plugin", [self = shared_from_this()] { self->OnClosed(); });
}

void PluginLink::Adopt(std::unique_ptr<base::Channel> channel) {
  const std::lock_guard lock(mutex_);
  if (is_dead_) return;
  endpoint_.emplace(process_, std::move(channel));
  endpoint_->Listen(switchboard_.runner(),
                    {.on_message = [this](auto& message) { OnMessage(message); },
                     .on_closed = [this] { OnClosed(); }});
  for (auto& [name, message] : std::exchange(unsent_, {})) endpoint_->Send(name, message);
  starting_ = {};
}

// A plugin is no more trusted than a page.
void PluginLink::OnMessage(proto::PluginToPage& message) {
  const std::lock_guard lock(mutex_);
  if (message.has_started()) {
    Tell("plugin started", [id = endpoint_->info().peer](Client& client) { client.DidStart(id); });
  } else if (message.has_message()) {
    Tell("message from plugin", [bytes = std::move(*message.mutable_message())](Client& client) {
      client.DidReceive(bytes);
    });
  } else if (!message.has_console()) {
    answer_ = std::move(message);
    inbox_->Wake();
  } else if (browser_ && message.console().stream() <= proto::ConsoleMessage::UNCAUGHT) {
    proto::RendererToBrowser line;
    *line.mutable_console() = std::move(*message.mutable_console());
    browser_->Send("console", line);
  }
}

void PluginLink::OnClosed() {
  const std::lock_guard lock(mutex_);
  is_dead_ = true;
  endpoint_.reset();
  if (browser_) Tell("plugin died", [](Client& client) { client.DidDie(); });
  inbox_->Wake();
  starting_ = {};
}

void PluginLink::Tell(const char* task_name, std::function<void(Client&)> news) {
  inbox_->Post(loop::TaskSource::kPostedMessage, task_name,
               [self = shared_from_this(), news = std::move(news)] {
                 if (self->client_) news(*self->client_);
               });
}

}  // namespace plugins
