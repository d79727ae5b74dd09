#pragma once

#include <string>
#include <string_view>

namespace google::protobuf {
class MessageLite;
}

namespace proto {
class Recording;
class RunOptions;
class Trace;
}  // namespace proto

// From the tapes in a trace's records to the text in its JSON file, and back.
namespace analysis {

// Puts them into `options.replay`.
void GatherTapes(const proto::Trace& trace, proto::RunOptions& options);

// The same message always gives the same bytes, which protobuf does not promise for maps.
std::string SerializeRepeatably(const google::protobuf::MessageLite& message);

std::string Pack(const proto::Recording& recording);
bool Unpack(std::string_view packed, proto::Recording& recording);

}  // namespace analysis
