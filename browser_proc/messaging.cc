#include "browser_proc/messaging.h"

#include "net/url.h"

namespace browser {

using Message = proto::RendererToBrowser;

bool Messaging::OnMessage(const Page& page, Message& message) {
  const bool is_worker = page.tab == 0;
  switch (message.body_case()) {
    case Message::kBroadcast:
      Broadcast(page, message.broadcast());
      return true;
    case Message::kPortMessage:
      return Forward(page, *message.mutable_port_message());
    case Message::kConnectSharedWorker:
      return !is_worker && Connect(page, message.connect_shared_worker());
    case Message::kNavigationFailed:
      if (is_worker) ClosePortsOf(page.id, true);
      return is_worker;
    case Message::kPageClosed:
      if (is_worker) renderers_.Close(page.id);
      return is_worker;
    default:
      return false;
  }
}

void Messaging::Broadcast(const Page& sender, const proto::Broadcast& broadcast) {
  for (const auto& [id, page] : renderers_.pages()) {
    if (page.origin != sender.origin) continue;
    page.Send("broadcast", [&broadcast, is_own = id == sender.id](auto& out) {
      *out.mutable_broadcast() = broadcast;
      if (!is_own) out.mutable_broadcast()->clear_sender();
    });
  }
}

bool Messaging::Connect(const Page& client, const proto::SharedWorker& request) {
  const std::optional<net::Url> url = net::Url::Parse(request.url());
  if (!url || (url->scheme() != "data" && url->origin() != client.origin)) return false;
  Worker& worker = workers_[{client.origin, request.url(), request.name()}];
  if (!renderers_.Find(worker.id)) {
    const Page& page = renderers_.OpenBeside(client);
    worker = {page.id};
    page.Send("start shared worker",
              [&request](auto& out) { *out.mutable_start_shared_worker() = request; });
  }
  worker.clients.insert(client.id);
  proto::PortMessage connection;
  connection.add_ports(request.port());
  return Deliver(client, {worker.id, 0}, connection);
}

bool Messaging::Forward(const Page& sender, proto::PortMessage& message) {
  const Port from(sender.id, message.port());
  const auto entry = ports_.find(from);
  // Its other end may have closed while this was on the way.
  if (entry == ports_.end()) return true;
  const Port to = entry->second;
  if (message.is_closed()) {
    ports_.erase(from);
    ports_.erase(to);
  }
  return Deliver(sender, to, message);
}

// Gives the receiver a port of its own for each one that is transferred.
bool Messaging::Deliver(const Page& sender, const Port& to, proto::PortMessage& message) {
  for (uint64_t& number : *message.mutable_ports()) {
    const Port senders(sender.id, number);
    if (number % 2 == 0 || ports_.contains(senders)) return false;
    number = last_port_ += 2;
    ports_[senders] = {to.first, number};
    ports_[{to.first, number}] = senders;
  }
  message.set_port(to.second);
  if (const Page* receiver = renderers_.Find(to.first)) {
    receiver->Send(message.is_closed() ? "port closed" : "port message",
                   [&message](auto& out) { *out.mutable_port_message() = std::move(message); });
  }
  return true;
}

void Messaging::ClosePortsOf(PageId page, bool has_failed) {
  for (;;) {
    const auto entry = ports_.lower_bound({page, 0});
    if (entry == ports_.end() || entry->first.first != page) break;
    proto::PortMessage closing;
    closing.set_port(entry->first.second);
    closing.set_is_closed(true);
    closing.set_has_failed(has_failed);
    Forward({.id = page}, closing);
  }
  std::erase_if(workers_, [page](const auto& entry) { return entry.second.id == page; });
}

// A shared worker lives while any page that has connected to it does.
void Messaging::DidRemovePage(const Page& page) {
  ClosePortsOf(page.id, false);
  std::erase_if(workers_, [this, &page](const auto& entry) {
    const Worker& worker = entry.second;
    if (!worker.clients.contains(page.id) || worker.clients.size() > 1) return false;
    if (const Page* host = renderers_.Find(worker.id)) {
      host->Send("end shared worker", [](auto& message) { message.mutable_close_page(); });
    }
    return true;
  });
  for (auto& [key, worker] : workers_) worker.clients.erase(page.id);
}

}  // namespace browser
