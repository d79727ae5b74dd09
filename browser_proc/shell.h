#pragma once

namespace proto {
class BrowserState;
class ConsoleMessage;
class FilmstripFrame;
class RunOutcome;
class StoredData;
}  // namespace proto

namespace browser {

// What the browser shows its user. It is called on one thread, and not after Finish.
class Shell {
 public:
  virtual ~Shell() = default;

  virtual void Print(const proto::ConsoleMessage& message) = 0;
  // The frame's time counts from the start of navigation.
  virtual void SaveFrame(const proto::FilmstripFrame& frame) = 0;
  // With --keep-open, whenever it changes.
  virtual void ShowState(const proto::BrowserState& /*state*/) {}
  // With --profile: changes to keep. This alone is called on the `storage` thread, and may block.
  virtual void SaveStorage(const proto::StoredData& /*changes*/) {}
  virtual void Finish(const proto::RunOutcome& outcome) = 0;
};

}  // namespace browser
