#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/process.h"
#include "proto/browser.pb.h"

namespace browser {

// Plays the user: turns actions into input events, each at its time, however busy the page is.
class ActionPlayer {
 public:
  class Delegate {
   public:
    virtual ~Delegate() = default;
    // Whether the front tab has a page, and where that page says the selectors are, once it has.
    virtual bool CanTakeInput() = 0;
    virtual const proto::Targets* FindTargets() = 0;
    virtual void SendInput(const proto::InputEvent& event) = 0;
    // For an action that is meant for the browser, such as `reload`.
    virtual void Perform(const proto::Action& action) = 0;
    // No action is waiting for its time: all are played, or the rest wait for the page.
    virtual void PlayerDidRest() = 0;
    virtual void ActionDidFail(const std::string& complaint) = 0;
  };

  ActionPlayer(base::Process& browser, base::TaskRunner& ui, const proto::RunPlan& plan,
               Delegate& delegate);

  // The selectors whose places the renderer is to report.
  const std::vector<std::string>& selectors() const { return selectors_; }

  void DidStartNavigation(base::TimePoint time);
  void DidLoad(base::TimePoint time);
  // The front tab may have become ready for an action that was waiting for it.
  void Resume();
  void Stop();
  // Plays an action that is not in the plan. Returns a complaint if it cannot be.
  std::optional<std::string> PlayNow(const proto::Action& action);

  bool resting() const { return resting_; }
  // Whether an action that can bring a crashed tab back is still to come.
  bool WillReload() const;
  // For a page that has gone quiet: a complaint about an action that can now never be played.
  std::optional<std::string> FindStranded() const;

 private:
  // An action, or one key of it.
  struct Step {
    const proto::Action* action;
    int key_index;
    bool needs_target() const { return key_index == 0 && !action->selector().empty(); }
  };

  void Schedule(bool from_navigation, base::TimePoint origin);
  void PlayDueSteps();
  std::optional<std::string> CheckTarget(const proto::Action& action) const;
  void UseMouse(proto::InputEvent::Type type, const proto::Action& action, base::TimePoint time);
  void Play(const Step& step, base::TimePoint time);
  void Aim(const proto::Action& action, base::TimePoint time);
  void Click(int count, base::TimePoint time);
  proto::InputEvent MakeEvent(proto::InputEvent::Type type, base::TimePoint time) const;
  void PressAndRelease(proto::InputEvent event, proto::InputEvent::Type release);

  base::Clock& clock_;
  const proto::RunPlan& plan_;
  Delegate& delegate_;
  std::unique_ptr<base::Alarm> alarm_;
  std::vector<std::string> selectors_;
  std::map<std::string, int> target_numbers_;

  std::multimap<base::TimePoint, Step> steps_;
  bool loaded_ = false;
  bool resting_ = false;
  bool stopped_ = false;
  base::TimePoint held_until_;
  float pointer_x_;
  float pointer_y_;
  uint64_t interactions_ = 0;
};

}  // namespace browser
