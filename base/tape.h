#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/time.h"

namespace proto {
class RunOptions;
class Tape;
}  // namespace proto

namespace base {

// All that one thread of script learns by chance: the time, random numbers, which tasks other
// threads have handed it so far, and what files and servers answer. Given the same answers in the
// same order, the thread does the same again, whatever the others do. That is all of --replay.
//
// A run with a trace records its tapes there, and a replay plays them. Otherwise they do nothing.
class Tape {
 public:
  // Each kind of answer has a track to itself, where it often repeats and so takes little room.
  enum class Track : uint8_t {
    kClock,        // Clock::Now.
    kCharge,       // The time after Clock::Spend, coarsely.
    kDate,         // Clock::SinceUnixEpoch.
    kScriptClock,  // performance.now().
    kArrivals,     // Tasks from other threads.
    kInput,        // How much input had come.
    kOther,
  };
  static constexpr size_t kTrackCount = static_cast<size_t>(Track::kOther) + 1;
  // In trace records, these two stand beside the tracks: a tape starts, and a part of a text.
  static constexpr uint64_t kStartRecord = kTrackCount;
  static constexpr uint64_t kTextRecord = kTrackCount + 1;
  // Every other tape has the number of its agent.
  static constexpr uint64_t kNetwork = ~uint64_t{0};

  // Until it is destroyed, this is the calling thread's tape.
  Tape(const proto::RunOptions& options, uint64_t name);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape();

  // Null unless the calling thread records or plays.
  static Tape* Current() { return current_; }

  // Keeps what the calling thread asks off its tape, for code that may run more or less often in a
  // replay.
  class Pause {
   public:
    Pause() : paused_(current_) { current_ = nullptr; }
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause() { current_ = paused_; }

   private:
    Tape* paused_;
  };

  uint64_t name() const { return name_; }

  // The next answer, or nothing if there is no replay or it has come to the end of the recording.
  std::optional<int64_t> Peek(Track track) const;
  std::optional<int64_t> Play(Track track);
  std::optional<std::string> PlayText();
  // The replay has gone its own way, and from here on the thread runs as in any other run.
  void StopPlaying();

  void Record(Track track, int64_t value);
  void RecordText(std::string_view text) const;

  // The recorded answer if there is one, and otherwise `live`. Records what it returns.
  int64_t Recall(Track track, int64_t live);

 private:
  struct Position {
    int64_t value = 0;
    uint64_t repeats = 0;
    int runs = 0;
  };
  bool IsInRun(Track track) const;

  static thread_local constinit Tape* current_;

  uint64_t name_;
  bool is_recording_;
  std::unique_ptr<proto::Tape> played_;
  std::array<Position, kTrackCount> read_;
  std::array<Position, kTrackCount> written_;
  int texts_read_ = 0;
};

// Tape::Recall on the calling thread's tape, if it has one.
inline int64_t Recall(int64_t live, Tape::Track track = Tape::Track::kOther) {
  return Tape::Current() ? Tape::Current()->Recall(track, live) : live;
}
inline TimePoint Recall(TimePoint live, Tape::Track track = Tape::Track::kOther) {
  return FromWire(Recall(ToWire(live), track));
}
inline float RecallFloat(float live) {
  return std::bit_cast<float>(static_cast<int32_t>(Recall(std::bit_cast<int32_t>(live))));
}
std::string RecallText(std::string live);

// A seed that differs from run to run, unless this is a replay.
uint64_t RandomSeed();

}  // namespace base
