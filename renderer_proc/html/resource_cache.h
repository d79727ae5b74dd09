#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/fetch/resource.h"

namespace html {

// How elements fetch. Those that want one URL at once share a request, and what was preloaded
// waits here for the element that wants it.
class ResourceCache : public script::Object {
 public:
  using Done = absl::AnyInvocable<void(const web::Resource&)>;
  explicit ResourceCache(web::GlobalScope& scope) : scope_(scope) {}

  // `done` is called in a networking task, never inline. A failure is told to the console.
  void Fetch(web::ResourceRequest request, Done done) {
    Want(std::move(request), std::move(done), true);
  }
  // The same, but the resource is kept for the next Fetch. `done` may be null.
  void Preload(web::ResourceRequest request, Done done = nullptr) {
    Want(std::move(request), std::move(done), false);
  }

 private:
  struct Entry {
    std::shared_ptr<const web::Resource> resource;
    std::vector<Done> waiting;
    bool is_claimed = false;
  };
  using Entries = std::map<std::pair<net::Destination, std::string>, Entry>;

  void Want(web::ResourceRequest request, Done done, bool claims);
  void Deliver(Entries::iterator entry);

  web::GlobalScope& scope_;
  Entries entries_;
};

}  // namespace html
