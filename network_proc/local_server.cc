#include "network_proc/local_server.h"

#include "base/strings.h"
#include "net/mime_type.h"
#include "net/percent_encoding.h"

namespace network {
namespace {

base::OpenedFile Open(const LocalServer::Site& site, const std::string& path) {
  return base::OpenInside({site.root, site.root + path});
}

// A charset here would overrule the one that a page declares for itself and its scripts and styles.
std::string_view ContentTypeFor(std::string_view path, const net::Request& request) {
  const std::string_view type = net::ContentTypeForFile(path);
  return request.destination == net::Destination::kEmpty ? type : type.substr(0, type.find(';'));
}

Reply NotFound() { return Reply::WithText(404, net::ContentTypeForFile(".txt"), "Not Found"); }

// Relative URLs in a folder's index.html are right only if its own URL ends in a slash.
Reply RedirectToFolder(net::Url url) {
  url.SetPathname(url.pathname() + '/');
  Reply reply = Reply::WithStatus(301);
  reply.head.headers.Append("Location", url.href());
  return reply;
}

}  // namespace

void LocalServer::Serve(const std::string& origin, Site site) { sites_[origin] = std::move(site); }

std::unique_ptr<Job> LocalServer::Start(const net::Request& request, Receiver& receiver) {
  const auto site = sites_.find(request.url.origin());
  if (site == sites_.end()) return other_origins_.Start(request, receiver);
  return SendReply(timeline_, request, Answer(site->second, request), receiver);
}

Reply LocalServer::Answer(const Site& site, const net::Request& request) const {
  const auto page = site.made_pages.find(request.url.pathname());
  if (page != site.made_pages.end()) {
    return Reply::WithText(200, net::ContentTypeForFile(".html"), page->second);
  }
  std::string path = net::PercentDecode(request.url.pathname());
  if (path.ends_with('/')) path += "index.html";
  // A link's own name gives the type, not its target's.
  std::optional<Reply> reply =
      AnswerWithFile(Open(site, path), ContentTypeFor(path, request), request);
  if (reply) return std::move(*reply);
  return Open(site, path + "/index.html").fd ? RedirectToFolder(request.url) : NotFound();
}

std::optional<Reply> LocalServer::AnswerWithFile(base::OpenedFile file, std::string_view type,
                                                 const net::Request& request) const {
  const std::string tag =
      base::StrCat("\"", absl::Hex(file.modified.count()), "-", file.size, "-", type.size(), "\"");
  std::optional<Reply> reply = Reply::WithFile(std::move(file), type);
  if (!reply) return std::nullopt;
  if (request.headers.Get("If-None-Match") == tag) reply = Reply::WithStatus(304);
  reply->head.headers.Set("Content-Type", type);
  reply->head.headers.Append("Cache-Control", cacheable_ ? "max-age=3600" : "no-cache");
  reply->head.headers.Append("ETag", tag);
  return reply;
}

}  // namespace network
