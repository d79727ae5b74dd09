#include "base/tape.h"

#include <random>

#include "base/trace.h"
#include "proto/replay.pb.h"
#include "proto/settings.pb.h"

namespace base {
namespace {

// Fits a trace record.
constexpr size_t kTextPartSize = size_t{4} << 10;

constexpr size_t IndexOf(Tape::Track track) { return static_cast<size_t>(track); }

// Hashes and seeds differ by more than a signed number holds.
int64_t WrappingSum(uint64_t a, uint64_t b) { return static_cast<int64_t>(a + b); }
int64_t WrappingDifference(uint64_t a, uint64_t b) { return static_cast<int64_t>(a - b); }

}  // namespace

thread_local constinit Tape* Tape::current_ = nullptr;

Tape::Tape(const proto::RunOptions& options, uint64_t name)
    : name_(name), is_recording_(options.record_chance()) {
  const auto& tapes = options.replay().tapes();
  if (const auto found = tapes.find(name); found != tapes.end()) {
    played_ = std::make_unique<proto::Tape>();
    if (!played_->ParseFromString(found->second) || played_->tracks_size() != kTrackCount) {
      StopPlaying();
    }
  }
  if (is_recording_) trace::Chance(kStartRecord, static_cast<int64_t>(name), 0);
  if (is_recording_ || played_) current_ = this;
}

Tape::~Tape() {
  if (current_ == this) current_ = nullptr;
}

// Whether the value that was read last comes again.
bool Tape::IsInRun(Track track) const {
  const Position& position = read_[IndexOf(track)];
  const proto::Tape::Track& recorded = played_->tracks(static_cast<int>(track));
  if (position.runs == 0) return false;
  if (position.runs <= recorded.repeats_size()) {
    return position.repeats < recorded.repeats(position.runs - 1);
  }
  // The last value lasts for as long as the recording does.
  const int clock_runs = played_->tracks(static_cast<int>(Track::kClock)).steps_size();
  return read_[IndexOf(Track::kClock)].runs < clock_runs;
}

std::optional<int64_t> Tape::Peek(Track track) const {
  if (!played_) return std::nullopt;
  const Position& position = read_[IndexOf(track)];
  if (IsInRun(track)) return position.value;
  const auto& steps = played_->tracks(static_cast<int>(track)).steps();
  if (position.runs == steps.size()) return std::nullopt;
  return WrappingSum(position.value, steps[position.runs]);
}

std::optional<int64_t> Tape::Play(Track track) {
  const std::optional<int64_t> value = Peek(track);
  if (!value) return std::nullopt;
  Position& position = read_[IndexOf(track)];
  if (!IsInRun(track)) position = {.value = *value, .runs = position.runs + 1};
  ++position.repeats;
  return value;
}

std::optional<std::string> Tape::PlayText() {
  if (!played_ || texts_read_ == played_->texts_size()) return std::nullopt;
  return std::move(*played_->mutable_texts(texts_read_++));
}

void Tape::StopPlaying() { played_.reset(); }

void Tape::Record(Track track, int64_t value) {
  if (!is_recording_) return;
  Position& position = written_[IndexOf(track)];
  if (position.repeats == 0 || value != position.value) {
    trace::Chance(IndexOf(track), WrappingDifference(value, position.value), position.repeats);
    position = {.value = value};
  }
  ++position.repeats;
}

void Tape::RecordText(std::string_view text) const {
  for (bool is_whole = !is_recording_; !is_whole;) {
    const std::string_view part = text.substr(0, kTextPartSize);
    text.remove_prefix(part.size());
    trace::Chance(kTextRecord, std::ssize(text), 0, part);
    is_whole = text.empty();
  }
}

int64_t Tape::Recall(Track track, int64_t live) {
  const int64_t value = Play(track).value_or(live);
  Record(track, value);
  return value;
}

std::string RecallText(std::string live) {
  Tape* tape = Tape::Current();
  if (!tape) return live;
  std::string text = tape->PlayText().value_or(std::move(live));
  tape->RecordText(text);
  return text;
}

uint64_t RandomSeed() {
  std::random_device device;
  return Recall(static_cast<int64_t>(uint64_t{device()} << 32 | device()));
}

}  // namespace base
