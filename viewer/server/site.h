#pragma once

#include "proto/viewer.pb.h"
#include "viewer/server/access.h"
#include "viewer/server/runner.h"

namespace httplib {
class Server;
}

namespace viewer {

// The lessons and the user's page, as they are on the disk now.
proto::Welcome MakeWelcome(const proto::ServeOptions& options);

// Makes `server` answer the viewer's requests.
void AddRoutes(httplib::Server& server, const proto::ServeOptions& options, Access& access,
               Runner& runner);

}  // namespace viewer
