#include "renderer_proc/input/navigator_members.h"

#include <chrono>

#include "renderer_proc/dom/window.h"
#include "renderer_proc/input/input_router.h"
#include "renderer_proc/web/navigator/navigator.h"
#include "script/bindings.h"

namespace input {
namespace {

// HTML's "transient activation duration", which is Chromium's to choose.
constexpr std::chrono::seconds kActivationLifetime(5);

InputRouter& Router() { return *dom::Window::Current().Find<InputRouter>(); }

struct UserActivation : script::Object {
  static const script::Interface<UserActivation> kInterface;
  explicit UserActivation(web::GlobalScope& /*scope*/) {}
};

const script::Interface<UserActivation> UserActivation::kInterface(
    "UserActivation", nullptr, [](script::Members& members) {
      members.Attribute("hasBeenActive",
                        [](UserActivation&) { return Router().last_activation().has_value(); });
      members.Attribute("isActive", [](UserActivation&) {
        const std::optional<base::TimePoint> last = Router().last_activation();
        return last && dom::Window::Current().clock().Now() < *last + kActivationLifetime;
      });
    });

struct Scheduling : script::Object {
  static const script::Interface<Scheduling> kInterface;
  explicit Scheduling(web::GlobalScope& /*scope*/) {}
};

const script::Interface<Scheduling> Scheduling::kInterface(
    "Scheduling", nullptr, [](script::Members& members) {
      members.Function("isInputPending", [](const script::Dictionary& options) {
        bool includes_continuous = false;
        options.Read("includeContinuous", includes_continuous);
        // On the virtual clock this lets time pass, so that a loop which waits for input ends.
        dom::Window::Current().Now();
        return Router().queue().HasInput(includes_continuous);
      });
    });

template <typename T>
T* Singleton(script::Object& /*navigator*/) {
  return &dom::Window::Current().Get<T>();
}

}  // namespace

void InstallNavigatorMembers() {
  script::Expose(UserActivation::kInterface, Scheduling::kInterface);
  script::Extend(web::kNavigatorInterface, [](script::Members& members) {
    members.Attribute("userActivation", Singleton<UserActivation>);
    members.Attribute("scheduling", Singleton<Scheduling>);
  });
}

}  // namespace input
