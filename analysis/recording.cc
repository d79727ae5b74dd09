#include "analysis/recording.h"

#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <algorithm>
#include <map>

#include "absl/strings/escaping.h"
#include "base/strings.h"
#include "base/tape.h"
#include "proto/network.pb.h"
#include "proto/renderer.pb.h"
#include "proto/replay.pb.h"
#include "proto/settings.pb.h"
#include "proto/trace.pb.h"

namespace analysis {
namespace {

namespace io = google::protobuf::io;
using base::Tape;

void GatherThread(const proto::ThreadRecords& thread, std::map<uint64_t, proto::Tape>& tapes) {
  proto::Tape* tape = nullptr;
  std::string text;
  for (const proto::Record& record : thread.records()) {
    if (record.kind() != proto::Record::CHANCE) continue;
    if (record.id() == Tape::kStartRecord) {
      // A network process that was started again goes on with the same tape.
      tape = &tapes[record.count()];
      while (tape->tracks().size() < static_cast<int>(Tape::kTrackCount)) tape->add_tracks();
    } else if (tape && record.id() == Tape::kTextRecord) {
      text += record.detail();
      if (record.count() == 0) tape->add_texts(std::exchange(text, {}));
    } else if (tape && record.id() < Tape::kTrackCount) {
      proto::Tape::Track& track = *tape->mutable_tracks(static_cast<int>(record.id()));
      if (!track.steps().empty()) track.add_repeats(record.other_time());
      track.add_steps(record.count());
    }
  }
}

// Saving a file again, unchanged, is not to change a seeded run's trace. But its time is in what
// `stat` answers, and in its tag.
void ForgetWhenSaved(std::string& text) {
  proto::Answer answer;
  proto::FileResult file;
  proto::NetworkToRenderer part;
  if (!answer.ParseFromString(text) || !file.ParseFromString(answer.file_result()) ||
      !part.ParseFromString(answer.part())) {
    return;
  }
  if (file.modified_ms() != 0) {
    file.clear_modified_ms();
    answer.set_file_result(file.SerializeAsString());
  } else if (part.head().url().find("localhost/") != std::string::npos) {
    for (proto::Header& header : *part.mutable_head()->mutable_headers()) {
      if (header.name() == "ETag") header.set_value("\"seeded\"");
    }
    answer.set_part(part.SerializeAsString());
  }
  text = answer.SerializeAsString();
}

}  // namespace

void GatherTapes(const proto::Trace& trace, proto::RunOptions& options) {
  std::map<uint64_t, proto::Tape> tapes;
  for (const proto::ThreadRecords& thread : trace.threads()) GatherThread(thread, tapes);
  auto& gathered = *options.mutable_replay()->mutable_tapes();
  gathered.clear();
  for (auto& [name, tape] : tapes) {
    if (options.has_seed()) std::ranges::for_each(*tape.mutable_texts(), ForgetWhenSaved);
    gathered[name] = tape.SerializeAsString();
  }
}

std::string SerializeRepeatably(const google::protobuf::MessageLite& message) {
  std::string bytes;
  {
    io::StringOutputStream stream(&bytes);
    io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    message.SerializeToCodedStream(&coded);
  }
  return bytes;
}

std::string Pack(const proto::Recording& recording) {
  std::string bytes;
  {
    io::StringOutputStream stream(&bytes);
    io::GzipOutputStream::Options fastest;
    fastest.compression_level = 1;
    io::GzipOutputStream gzip(&stream, fastest);
    recording.SerializeToZeroCopyStream(&gzip);
  }
  return absl::Base64Escape(bytes);
}

bool Unpack(std::string_view packed, proto::Recording& recording) {
  std::string bytes;
  if (!absl::Base64Unescape(base::ToAbsl(packed), &bytes)) return false;
  io::ArrayInputStream stream(bytes.data(), static_cast<int>(bytes.size()));
  io::GzipInputStream gzip(&stream);
  return recording.ParseFromZeroCopyStream(&gzip) && gzip.ZlibErrorCode() >= 0;
}

}  // namespace analysis
