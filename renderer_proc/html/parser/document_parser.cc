#include "renderer_proc/html/parser/document_parser.h"

#include "proto/settings.pb.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/script_element.h"

namespace html {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)

// Chromium: after the first few yields the page has been shown, and finishing matters more.
constexpr int kYieldsWithShortBudget = 6;
constexpr base::Duration kLongBudget = 500ms;
constexpr int kTokensBetweenClockReads = 64;

}  // namespace

DocumentParser::DocumentParser(dom::Window& window, std::vector<Token> tokens)
    : window_(window),
      builder_(script::New<TreeBuilder>(window.document())),
      input_(std::make_move_iterator(tokens.begin()), std::make_move_iterator(tokens.end())) {}

base::Duration DocumentParser::Budget() const {
  const base::Duration budget(window_.settings().parser().budget());
  return yields_ <= kYieldsWithShortBudget ? budget : std::max(budget, kLongBudget);
}

void DocumentParser::Resume() {
  if (is_over_ || is_pumping_ || is_yielding_ || is_running_script()) return;
  is_pumping_ = true;
  const size_t tokens_left = is_held_open_ ? writings_[0].tokens_after : 0;
  const Stop stop = Pump(tokens_left, window_.clock().Now() + Budget());
  is_pumping_ = false;

  if (stop == Stop::kOutOfTime) {
    ++yields_;
    is_yielding_ = true;
    window_.loop().QueueTask(loop::TaskSource::kParser, "continue parsing",
                             [parser = script::Root(this)] {
                               parser->is_yielding_ = false;
                               DocumentLoader::Of(parser->window_).Advance();
                             });
  } else if (stop == Stop::kEnd && !is_held_open_) {
    is_over_ = true;
    DocumentLoader::Of(window_).DidFinishParsing();
  }
}

DocumentParser::Stop DocumentParser::Pump(size_t tokens_left, base::TimePoint deadline) {
  while (!is_over_) {
    if (blocking_script_ && !RunBlockingScriptIfReady()) break;
    ScriptElement* script = nullptr;
    const Stop stop =
        blocking_script_ ? Stop::kScript : BuildUpToScript(tokens_left, deadline, script);
    if (stop != Stop::kScript) return stop;
    if (!script) continue;

    // Mutation observers hear of what was parsed before the script runs.
    window_.loop().PerformMicrotaskCheckpoint();
    if (script->PrepareForParser(is_running_script())) {
      blocking_script_ = script;
    } else if (script->is_due_at_once()) {
      WithInsertionPoint([&] { script->Execute(); });
    }
    if (deadline != base::kNever) {
      const base::Duration budget(window_.settings().parser().budget());
      deadline = std::min(deadline, window_.clock().Now() + budget);
    }
  }
  return Stop::kBlocked;
}

DocumentParser::Stop DocumentParser::BuildUpToScript(size_t tokens_left, base::TimePoint deadline,
                                                     ScriptElement*& script) {
  if (input_.size() <= tokens_left) return Stop::kEnd;
  auto& loader = DocumentLoader::Of(window_);
  const base::Duration node_cost(window_.settings().cost().parse());
  const base::GuiLane lane("parse", "the document");
  for (int tokens_in_body = 0; input_.size() > tokens_left && !is_over_;) {
    // Chromium: it never yields within the head, and a style sheet in the body holds it up.
    if (builder_.has_begun_body()) {
      loader.DidBeginBody();
      if (loader.IsBlockedByStyleSheetInBody() && !is_running_script()) return Stop::kBlocked;
      if (tokens_in_body++ % kTokensBetweenClockReads == 1 && window_.clock().Now() >= deadline) {
        return Stop::kOutOfTime;
      }
    }
    Token token = std::move(input_.front());
    input_.pop_front();
    if (token.kind != Token::Kind::kEndTag) window_.clock().Spend(node_cost);
    script = builder_.Process(std::move(token));
    if (script) return Stop::kScript;
  }
  return is_over_ ? Stop::kBlocked : Stop::kEnd;
}

bool DocumentParser::RunBlockingScriptIfReady() {
  const bool must_wait = is_running_script() || !blocking_script_->is_ready() ||
                         DocumentLoader::Of(window_).HasStyleSheetBlockingScripts();
  if (must_wait) return false;
  ScriptElement* script = std::exchange(blocking_script_, nullptr);
  WithInsertionPoint([&] { script->Execute(); });
  return true;
}

void DocumentParser::WithInsertionPoint(absl::FunctionRef<void()> steps) {
  BeginWriting();
  ++script_nesting_;
  steps();
  --script_nesting_;
  EndWriting();
}

void DocumentParser::BeginWriting() {
  const dom::Element* context = dom::AsElement(&builder_.current_node());
  writings_.push_back({Writer(context ? context->name() : dom::QualifiedName()), input_.size()});
}

void DocumentParser::EndWriting() {
  InsertWritten(writings_.back().writer.Close());
  writings_.pop_back();
}

void DocumentParser::InsertWritten(std::vector<Token> tokens) {
  if (tokens.empty()) return;
  const auto place = input_.end() - static_cast<ptrdiff_t>(writings_.back().tokens_after);
  input_.insert(place, std::make_move_iterator(tokens.begin()),
                std::make_move_iterator(tokens.end()));
}

void DocumentParser::Write(std::string_view text) {
  {
    const base::GuiLane lane("parse", "document.write");
    InsertWritten(writings_.back().writer.Write(text));
  }
  if (!blocking_script_) Pump(writings_.back().tokens_after, base::kNever);
}

void DocumentParser::Open() {
  constexpr size_t kEndsOfBodyAndRoot = 2;
  is_held_open_ = true;
  Pump(kEndsOfBodyAndRoot, base::kNever);
  BeginWriting();
}

void DocumentParser::Close() {
  if (!is_held_open_ || is_running_script()) return;
  is_held_open_ = false;
  EndWriting();
  Resume();
}

void DocumentParser::Trace(script::Tracer& tracer) const {
  tracer.Visit(builder_, blocking_script_);
}

}  // namespace html
