#include "browser_proc/action_parser.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "base/strings.h"
#include "base/units.h"

namespace browser {
namespace {

using proto::Action;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\u00A0";  // Comes with text copied from a web page.
constexpr std::string_view kFromNavigation = "nav+";
constexpr std::string_view kNotText = "this is not UTF-8 text; save the file as UTF-8";
constexpr std::string_view kBlanks = " \t";

template <typename... Pieces>
absl::Status Error(const Pieces&... pieces) {
  return absl::InvalidArgumentError(base::StrCat(pieces...));
}

// The values of KeyboardEvent.key that are not characters.
std::vector<std::string> KeyNames() {
  std::vector<std::string> names = {"Enter",     "Tab",        "Backspace", "Delete",    "Escape",
                                    "ArrowLeft", "ArrowRight", "ArrowUp",   "ArrowDown", "Home",
                                    "End",       "PageUp",     "PageDown",  "Insert",    "Space"};
  constexpr int kFunctionKeys = 12;
  for (int number = 1; number <= kFunctionKeys; ++number)
    names.push_back(base::StrCat("F", number));
  return names;
}

// Returns nothing if the bytes are not UTF-8 text.
std::optional<std::vector<std::string_view>> SplitCharacters(std::string_view text) {
  std::vector<std::string_view> characters;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  for (size_t end = 0; end < text.size();) {
    const size_t start = end;
    UChar32 character = 0;
    U8_NEXT(bytes, end, text.size(), character);
    if (character <= 0) return std::nullopt;
    characters.push_back(text.substr(start, end - start));
  }
  return characters;
}

// Takes the first word off `rest`. Blanks within a selector's brackets do not end it.
std::string_view TakeWord(std::string_view& rest) {
  size_t end = 0;
  for (int depth = 0; end < rest.size(); ++end) {
    if (rest[end] == '[' || rest[end] == '(') ++depth;
    if (rest[end] == ']' || rest[end] == ')') --depth;
    if (depth <= 0 && kBlanks.find(rest[end]) != std::string_view::npos) break;
  }
  const std::string_view word = rest.substr(0, end);
  rest = base::Trim(rest.substr(end));
  return word;
}

// A comment starts with a `#` that has blanks on both sides, or with one that starts the line.
std::string_view WithoutComment(std::string_view line) {
  line = base::Trim(line);
  if (line.starts_with('#')) return {};
  for (size_t at = 1; at + 1 < line.size(); ++at) {
    if (line[at] == '#' && absl::ascii_isblank(line[at - 1]) && absl::ascii_isblank(line[at + 1])) {
      return base::Trim(line.substr(0, at));
    }
  }
  return line;
}

// No selector starts with a quotation mark, so one in quotes may hold blanks.
std::optional<std::string_view> TakeQuoted(std::string_view& rest) {
  if (!rest.starts_with('"') && !rest.starts_with('\'')) return std::nullopt;
  const size_t end = rest.find(rest.front(), 1);
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view quoted = rest.substr(1, end - 1);
  rest = base::Trim(rest.substr(end + 1));
  return quoted;
}

absl::StatusOr<base::Duration> ParseTime(std::string_view word) {
  if (const auto time = base::ParseDuration(word)) return *time;
  return Error("\"", word, "\" is not a time such as 250ms or 1.5s");
}

absl::Status ParsePointerTarget(std::string_view rest, Action& action) {
  std::string_view after_quotes = rest;
  if (const auto quoted = TakeQuoted(after_quotes); quoted && after_quotes.empty()) rest = *quoted;
  if (rest.empty()) return Error("a selector is missing, as in: click #send");
  action.set_selector(std::string(rest));
  return absl::OkStatus();
}

absl::Status ParseTyping(std::string_view rest, Action& action) {
  if (std::string_view after = rest; TakeWord(after) == "every") {
    const absl::StatusOr<base::Duration> interval = ParseTime(TakeWord(after));
    if (!interval.ok()) return interval.status();
    action.set_key_interval(interval->count());
    rest = after;
  }
  const std::optional<std::string_view> quoted = TakeQuoted(rest);
  action.set_selector(std::string(quoted ? *quoted : TakeWord(rest)));
  if (rest.empty() || action.selector().empty()) {
    return Error("type needs a selector and some text, as in: type #query hello");
  }
  const auto characters = SplitCharacters(rest).value();
  for (const std::string_view key : characters) {
    action.add_keys(key == "\t" ? "Tab" : std::string(key));
  }
  return absl::OkStatus();
}

// Takes "Control+Shift+" and the like off `rest`.
std::string TakeModifiers(std::string_view& rest) {
  constexpr std::array<std::string_view, 4> kModifiers = {"Control+", "Shift+", "Alt+", "Meta+"};
  std::string taken;
  for (;;) {
    const auto* modifier = std::ranges::find_if(
        kModifiers, [rest](std::string_view name) { return rest.starts_with(name); });
    if (modifier == kModifiers.end()) return taken;
    taken += *modifier;
    rest.remove_prefix(modifier->size());
  }
}

absl::Status ParseKey(std::string_view rest, Action& action) {
  const std::vector<std::string> names = KeyNames();
  const std::string modifiers = TakeModifiers(rest);
  if (rest.empty()) return Error("a key is missing, as in: key Enter");
  if (SplitCharacters(rest).value().size() > 1 && std::ranges::find(names, rest) == names.end()) {
    const std::string suggestion = base::SuggestNearest(rest, names);
    return Error("there is no key \"", rest, "\"",
                 suggestion.empty() ? "; give one character, or a name such as Enter or Control+a"
                                    : suggestion);
  }
  action.add_keys(base::StrCat(modifiers, rest == "Space" ? std::string_view(" ") : rest));
  return absl::OkStatus();
}

absl::Status ParseWheel(std::string_view rest, Action& action) {
  float pixels = 0;
  if (!absl::SimpleAtof(base::ToAbsl(rest), &pixels) || !std::isfinite(pixels)) {
    return Error("wheel needs a number of pixels, as in: wheel 300");
  }
  action.set_wheel_delta(pixels);
  return absl::OkStatus();
}

absl::Status ParseMouse(std::string_view rest, Action& action) {
  const std::string_view what = TakeWord(rest);
  std::array<float, 2> point = {};
  for (float& coordinate : point) {
    if (!absl::SimpleAtof(base::ToAbsl(TakeWord(rest)), &coordinate)) coordinate = NAN;
  }
  if (!rest.empty() || !std::isfinite(point[0] + point[1]) ||
      (what != "move" && what != "down" && what != "up")) {
    return Error("mouse needs move, down or up and a point, as in: mouse down 100 40");
  }
  if (what != "move") action.set_verb(what == "down" ? Action::MOUSE_DOWN : Action::MOUSE_UP);
  action.set_x(point[0]);
  action.set_y(point[1]);
  return absl::OkStatus();
}

absl::Status ParseNothing(std::string_view rest, Action& /*action*/) {
  return rest.empty() ? absl::OkStatus() : Error("\"", rest, "\" is more than this action takes");
}

absl::Status ParseTab(std::string_view rest, Action& action) {
  int number = 0;
  if (!absl::SimpleAtoi(base::ToAbsl(rest), &number) || number < 1) {
    return Error("\"", rest, "\" is not the number of a tab; the first is 1");
  }
  action.set_tab(number);
  return absl::OkStatus();
}

absl::Status ParseVictim(std::string_view rest, Action& action) {
  const std::string_view role = TakeWord(rest);
  action.set_role(std::string(role));
  if (role == "renderer" || role == "plugin") {
    return rest.empty() ? absl::OkStatus() : ParseTab(rest, action);
  }
  if (role == "network" || role == "gpu") return ParseNothing(rest, action);
  return Error("\"", role, "\" is not a process: give renderer, network, gpu or plugin");
}

struct Verb {
  std::string_view name;
  Action::Verb value;
  absl::Status (*parse_arguments)(std::string_view, Action&);
};
constexpr auto kVerbs = std::to_array<Verb>({
    {"click", Action::CLICK, ParsePointerTarget},
    {"dblclick", Action::DOUBLE_CLICK, ParsePointerTarget},
    {"move", Action::MOVE, ParsePointerTarget},
    {"type", Action::TYPE, ParseTyping},
    {"key", Action::KEY, ParseKey},
    {"wheel", Action::WHEEL, ParseWheel},
    {"mouse", Action::MOUSE_MOVE, ParseMouse},
    {"hide", Action::HIDE, ParseNothing},
    {"show", Action::SHOW, ParseNothing},
    {"tab", Action::TAB, ParseTab},
    {"reload", Action::RELOAD, ParseNothing},
    {"kill", Action::KILL, ParseVictim},
    {"stop", Action::STOP, ParseVictim},
});

absl::Status UnknownVerb(std::string_view word) {
  std::vector<std::string> names;
  std::string choices;
  for (const Verb& verb : kVerbs) {
    base::StrAppend(choices, names.empty() ? "" : ", ", verb.name);
    names.emplace_back(verb.name);
  }
  if (word.empty()) return Error("the time needs an action after it: ", choices);
  const std::string suggestion = base::SuggestNearest(word, names);
  return Error("there is no action \"", word, "\"",
               suggestion.empty() ? "; the actions are " + choices : suggestion);
}

absl::Status ParseVerb(std::string_view rest, Action& action) {
  if (!SplitCharacters(rest)) return Error(kNotText);
  const std::string_view name = TakeWord(rest);
  action.set_text(base::StrCat(name, rest.empty() ? "" : " ", rest));
  const auto* verb = std::ranges::find(kVerbs, name, &Verb::name);
  if (verb == kVerbs.end()) return UnknownVerb(name);
  action.set_verb(verb->value);
  return verb->parse_arguments(rest, action);
}

absl::Status ParseLine(std::string_view rest, Action& action) {
  if (!SplitCharacters(rest)) return Error(kNotText);
  std::string_view time_word = TakeWord(rest);
  action.set_from_navigation(time_word.starts_with(kFromNavigation));
  if (action.from_navigation()) time_word.remove_prefix(kFromNavigation.size());
  const absl::StatusOr<base::Duration> time = ParseTime(time_word);
  if (!time.ok()) return time.status();
  action.set_time(time->count());
  return ParseVerb(rest, action);
}

}  // namespace

absl::StatusOr<std::vector<Action>> ParseActions(std::string_view text,
                                                 std::string_view file_name) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::string lines = absl::StrReplaceAll(base::ToAbsl(text), {{"\r\n", "\n"}, {"\r", "\n"}});
  std::vector<Action> actions;
  int number = 0;
  for (std::string_view line : base::Split(lines, '\n')) {
    ++number;
    line = WithoutComment(line);
    if (line.empty()) continue;
    Action& action = actions.emplace_back();
    action.set_place(base::StrCat(file_name, ":", number));
    if (const absl::Status status = ParseLine(line, action); !status.ok()) {
      const bool looks_right = line.find(kNoBreakSpace) != std::string_view::npos;
      return Error(action.place(), ": ", status.message(),
                   looks_right ? " (the line has no-break spaces, which do not part words)" : "");
    }
  }
  return actions;
}

absl::StatusOr<Action> ParseAction(std::string_view text) {
  Action action;
  if (absl::Status status = ParseVerb(base::Trim(text), action); !status.ok()) return status;
  action.set_place(action.text());
  return action;
}

}  // namespace browser
