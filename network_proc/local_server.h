#pragma once

#include <map>
#include <string>

#include "network_proc/layer.h"
#include "network_proc/reply.h"

namespace network {

// Answers for the origins of local pages, as a static file server would, with no socket.
class LocalServer : public Layer {
 public:
  struct Site {
    std::string root;
    std::map<std::string, std::string> made_pages;  // From the path of a URL to HTML.
  };

  // With `cacheable`, files stay fresh for an hour. Otherwise each use asks whether they changed.
  LocalServer(Timeline& timeline, Layer& other_origins, bool cacheable)
      : timeline_(timeline), other_origins_(other_origins), cacheable_(cacheable) {}

  void Serve(const std::string& origin, Site site);

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override;

 private:
  Reply Answer(const Site& site, const net::Request& request) const;
  std::optional<Reply> AnswerWithFile(base::OpenedFile file, std::string_view type,
                                      const net::Request& request) const;

  Timeline& timeline_;
  Layer& other_origins_;
  bool cacheable_;
  std::map<std::string, Site> sites_;
};

}  // namespace network
