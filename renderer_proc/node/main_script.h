#pragma once

namespace proto {
class Navigate;
}
namespace web {
class Agent;
}

namespace node {

class Files;

// Does what `node SCRIPT` does, up to telling the browser of the exit.
void RunMainScript(web::Agent& agent, const proto::Navigate& navigation, Files& files);

}  // namespace node
