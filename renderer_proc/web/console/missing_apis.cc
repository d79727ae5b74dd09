#include "renderer_proc/web/console/missing_apis.h"

#include <algorithm>

#include "base/strings.h"
#include "proto/settings.pb.h"
#include "renderer_proc/web/core/global_scope.h"

namespace web {
namespace {

// These lists only improve a message. Take a name out once it is built.

constexpr std::string_view kOnlyInNode =
    "require module exports process global Buffer setImmediate clearImmediate __dirname "
    "__filename";

constexpr std::string_view kOnlyInPages =
    "window self document location history navigator localStorage sessionStorage alert confirm "
    "prompt fetch XMLHttpRequest requestAnimationFrame cancelAnimationFrame requestIdleCallback "
    "cancelIdleCallback scheduler MutationObserver ResizeObserver IntersectionObserver Worker "
    "postMessage addEventListener HTMLElement Image";

constexpr std::string_view kGlobalsOfChromium =
    "indexedDB IDBKeyRange caches cookieStore WebSocket WebTransport EventSource "
    "RTCPeerConnection Notification AudioContext OfflineAudioContext Audio MediaRecorder "
    "MediaSource MediaStream speechSynthesis OffscreenCanvas createImageBitmap ImageBitmap "
    "WebGLRenderingContext DOMPoint FontFace CompressionStream DecompressionStream "
    "ReportingObserver URLPattern Temporal DisposableStack AsyncDisposableStack Float16Array "
    "Observable getSelection Selection XPathResult XSLTProcessor DataTransfer ClipboardEvent "
    "DragEvent TouchEvent visualViewport navigation trustedTypes Highlight Sanitizer open print "
    "showOpenFilePicker";

constexpr std::string_view kMembersOfChromium =
    "attachInternals contentWindow contentDocument startViewTransition requestFullscreen "
    "getSelection execCommand fonts subtle clipboard geolocation serviceWorker mediaDevices locks "
    "storage permissions vibrate share memory measureUserAgentSpecificMemory eventCounts "
    "transferControlToOffscreen computedStyleMap attributeStyleMap adoptedStyleSheets "
    "setHTMLUnsafe moveBefore play pause waitAsync";

constexpr std::string_view kMembersOfNode =
    "writeFile writeFileSync appendFile appendFileSync mkdir mkdirSync unlink unlinkSync rm "
    "rmSync open openSync createReadStream createWriteStream watch stdin memoryUsage cpuUsage "
    "kill chdir monitorEventLoopDelay eventLoopUtilization parseArgs styleText deprecate";

bool Lists(std::string_view list, std::string_view name) {
  return std::ranges::count(base::SplitOnWhitespace(list), name) > 0;
}

// The engine's messages end in what went wrong: "window.a.b is not a function".
std::string_view NameBefore(std::string_view ending, std::string_view message) {
  if (!message.ends_with(ending)) return {};
  message.remove_suffix(ending.size());
  return message.substr(message.find_last_of(". ") + 1);
}

}  // namespace

std::string HintAboutMissingApi(const script::Exception& exception) {
  const std::string message = exception.message();
  const bool is_node = GlobalScope::Current().services().process.options().node_loop();
  const auto lacks = [](std::string_view name) {
    trace::Mark(trace::MarkKind::kUnsupported, {.name = "API", .detail = name});
    return base::StrCat("\nbrowsersim lacks ", name, "; docs/support.md lists what it has.");
  };

  const std::string_view global = NameBefore(" is not defined", message);
  if (!is_node && Lists(kOnlyInNode, global)) {
    return base::StrCat("\n", global, " is Node's; run this script with --loop node.");
  }
  if (is_node && Lists(kOnlyInPages, global)) {
    return base::StrCat("\n", global,
                        " needs the browser's loop; run this script without --loop node.");
  }
  if (Lists(kGlobalsOfChromium, global)) return lacks(global);

  for (const char* ending : {" is not a function", " is not a constructor", " is undefined"}) {
    const std::string_view member = NameBefore(ending, message);
    if (Lists(is_node ? kMembersOfNode : kMembersOfChromium, member) ||
        (!is_node && Lists(kGlobalsOfChromium, member))) {
      return base::StrCat("\nIf this means the built-in ", member, ": browsersim lacks it.");
    }
  }
  return {};
}

}  // namespace web
