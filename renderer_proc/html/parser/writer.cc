#include "renderer_proc/html/parser/writer.h"

#include "base/strings.h"

namespace html {
namespace {

// A comment is put inside whatever is open, so one at the end of the text shows what that is.
constexpr std::string_view kEndMarker = "end of what was written";

const dom::QualifiedName& Body() {
  static const dom::QualifiedName body{"body"_atom, dom::HtmlNamespace()};
  return body;
}

bool BelongsInHead(const Token& token) {
  if (token.kind == Token::Kind::kText) return base::Trim(token.text).empty();
  if (token.kind != Token::Kind::kStartTag) return true;
  const std::array names = {"base"_atom,  "link"_atom,  "meta"_atom,     "script"_atom,
                            "style"_atom, "title"_atom, "noscript"_atom, "template"_atom};
  return std::ranges::count(names, token.name.local_name) > 0;
}

}  // namespace

Writer::Writer(const dom::QualifiedName& context)
    : context_(context), is_in_head_(context.local_name == "head"_atom) {
  if (is_in_head_) context_ = Body();
}

std::vector<Token> Writer::Write(std::string_view text) {
  held_back_ += text;
  // What is still open is opened again, so that the new text is read as being inside it.
  std::string source;
  for (const dom::Atom name : open_) base::StrAppend(source, "<", name.text(), ">");
  const size_t reopened_size = source.size();
  base::StrAppend(source, held_back_, "<!--", kEndMarker, "-->");
  std::vector<Token> all = TokenizeFragment(source, context_, Scripting::kEnabled);
  const auto marker = std::ranges::find_if(all, [](const Token& token) {
    return token.kind == Token::Kind::kComment && token.text == kEndMarker;
  });
  if (marker == all.end() || held_back_.ends_with('<')) return {};
  held_back_.clear();

  std::vector<Token> tokens;
  size_t to_skip = open_.size();
  for (Token& token : std::span(all.begin(), marker)) {
    const bool is_start = token.kind == Token::Kind::kStartTag;
    if (is_start && to_skip > 0 && token.offset < reopened_size) {
      --to_skip;
      continue;
    }
    if (token.kind == Token::Kind::kEndTag) {
      if (open_.empty()) continue;
      open_.pop_back();
    } else if (is_in_head_ && open_.empty() && !BelongsInHead(token)) {
      BeginBodyIfNeeded(tokens);
    }
    if (is_start) open_.push_back(token.name.local_name);
    token.line = 0;
    tokens.push_back(std::move(token));
  }
  return tokens;
}

void Writer::BeginBodyIfNeeded(std::vector<Token>& tokens) {
  if (std::exchange(has_begun_body_, true)) return;
  tokens.push_back({.kind = Token::Kind::kStartTag, .name = Body()});
}

std::vector<Token> Writer::Close() {
  const size_t count = open_.size() + (has_begun_body_ ? 1 : 0);
  return std::vector<Token>(count, {Token::Kind::kEndTag});
}

}  // namespace html
