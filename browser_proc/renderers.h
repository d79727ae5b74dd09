#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>
#include <string>

#include "browser_proc/peer.h"
#include "browser_proc/services.h"

namespace browser {

using PageId = uint32_t;

class Renderer : public PeerOf<proto::BrowserToRenderer, proto::RendererToBrowser> {
 public:
  using PeerOf::PeerOf;

  std::string site;
  // Those that have closed too, as their last messages may still be on the way.
  std::set<PageId> pages_ever;
  bool owes_flush = false;
};

// One document, or one shared worker, in some renderer. What it may read and whom it may talk to
// follows from this record, and never from what the renderer says.
struct Page {
  PageId id = 0;
  Renderer* renderer = nullptr;
  std::string origin;
  int tab = 0;  // From 1. Zero for a shared worker.

  template <typename Fill>
  void Send(std::string_view name, const Fill& fill) const {
    renderer->Send(name, [&](proto::BrowserToRenderer& message) {
      message.set_page(id);
      fill(message);
    });
  }
};

// The renderer processes and their pages: process.model decides which page goes where.
class Renderers {
 public:
  class Delegate {
   public:
    virtual ~Delegate() = default;
    // Returns false if the message is malformed or out of turn, which ends the renderer.
    virtual bool OnMessage(const Page& page, proto::RendererToBrowser& message) = 0;
    // The page is no longer listed. `why` is empty if it was closed, and otherwise completes "the
    // renderer process ...".
    virtual void DidRemovePage(const Page& page, const std::string& why) = 0;
  };

  Renderers(Context& context, Services& services, Delegate& delegate);

  // Launches the first renderer.
  void Start();

  // A new page for `tab`, in the renderer that the model chooses. `previous` is the tab's last one.
  const Page& Open(const std::string& url, int tab, const Page* previous);
  // A shared worker runs beside the page that first asks for it.
  const Page& OpenBeside(const Page& page);
  // A renderer ends with its last page.
  void Close(PageId id);

  const Page* Find(PageId id) const;
  const std::map<PageId, Page>& pages() const { return pages_; }

  // Starts a spare soon, when it will not slow the page that has just loaded.
  void DidLoadPage();

  // Asks each for the messages that it has yet to send.
  void Flush();
  bool is_flushing() const;

 private:
  Renderer& Launch();
  Renderer* FindSpare();
  Renderer& Choose(const std::string& site, const Page* previous);
  const Page& Add(Renderer& renderer, std::string origin, int tab);
  void OnMessage(Renderer& renderer, proto::RendererToBrowser& message);
  void DidLose(Renderer& renderer, const std::string& why);
  void Forget(const Renderer& renderer);
  void KeepSpare();

  Context& context_;
  Services& services_;
  Delegate& delegate_;
  std::list<std::unique_ptr<Renderer>> renderers_;
  std::map<PageId, Page> pages_;
  PageId last_page_ = 0;
  bool wants_spare_;
  CrashCount spare_crashes_;
  std::unique_ptr<base::Alarm> spare_alarm_;
};

}  // namespace browser
