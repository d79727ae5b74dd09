#include "renderer_proc/html/resource_cache.h"

#include "renderer_proc/threads/http_thread.h"

namespace html {

void ResourceCache::Want(web::ResourceRequest request, Done done, bool claims) {
  const auto [found, is_new] = entries_.try_emplace({request.destination, request.url.href()});
  const Entries::iterator place = found;
  Entry& entry = place->second;
  entry.is_claimed |= claims;
  if (done && entry.resource && entry.waiting.empty()) {
    scope_.loop().QueueTask(loop::TaskSource::kNetworking,
                            "preloaded " + threads::ShortName(request.url),
                            [this, place] { Deliver(place); });
  }
  if (done) entry.waiting.push_back(std::move(done));
  if (!is_new) return;
  web::LoadResource(scope_, std::move(request), [this, place](web::Resource resource) {
    if (!resource.ok()) scope_.Warn(resource.Failure());
    place->second.resource = std::make_shared<web::Resource>(std::move(resource));
    Deliver(place);
  });
}

void ResourceCache::Deliver(Entries::iterator entry) {
  const std::shared_ptr<const web::Resource> resource = entry->second.resource;
  std::vector<Done> waiting = std::exchange(entry->second.waiting, {});
  if (entry->second.is_claimed) entries_.erase(entry);
  for (Done& done : waiting) done(*resource);
}

}  // namespace html
