#include "renderer_proc/html/parser/simple_markup.h"

#include "absl/container/flat_hash_map.h"
#include "base/strings.h"

namespace html {
namespace {

// What the parser's rules tell apart.
enum class Role : uint8_t {
  kInline,
  kLink,
  kButton,
  kVoid,  // May be inside a paragraph.
  kBlock,
  kList,
  kListItem,
  kParagraph,
  kHeading,
  kTable,  // Would end one.
  kTableSection,
  kRow,
  kCell,
};

struct Known {
  dom::Atom name;
  Role role;
};

const Known* FindKnown(std::string_view name) {
  static const auto& table = *[] {
    auto* made = new absl::flat_hash_map<absl::string_view, Known>;
    const auto add = [&](Role role, std::string_view names) {
      for (const std::string_view each : base::SplitOnWhitespace(names)) {
        made->emplace(base::ToAbsl(each), Known{dom::Atom(each), role});
      }
    };
    add(Role::kInline,
        "span b i u s em strong small code sub sup label mark time abbr kbd del ins");
    add(Role::kLink, "a");
    add(Role::kButton, "button");
    add(Role::kVoid, "br img input wbr");
    add(Role::kBlock,
        "div section article header footer nav main aside blockquote figure figcaption");
    add(Role::kList, "ul ol");
    add(Role::kListItem, "li");
    add(Role::kParagraph, "p");
    add(Role::kHeading, "h1 h2 h3 h4 h5 h6");
    add(Role::kTable, "table");
    add(Role::kTableSection, "thead tbody tfoot");
    add(Role::kRow, "tr");
    add(Role::kCell, "td th");
    return made;
  }();
  const auto found = table.find(base::ToAbsl(name));
  return found == table.end() ? nullptr : &found->second;
}

bool IsSpace(char c) { return c == ' ' || c == '\n' || c == '\t'; }
bool IsNameCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}
bool HoldsOnlyTableParts(Role role) { return role >= Role::kTable && role <= Role::kRow; }

bool Unescape(std::string_view text, std::string& out) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kReferences = {{
      {"&amp;", "&"},
      {"&lt;", "<"},
      {"&gt;", ">"},
      {"&quot;", "\""},
      {"&#39;", "'"},
      {"&nbsp;", "\xC2\xA0"},
      {"& ", "& "},
  }};
  for (size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const auto* known = std::ranges::find_if(
        kReferences, [&](const auto& each) { return text.substr(at).starts_with(each.first); });
    if (known == kReferences.end()) return false;
    out.append(text.substr(0, at)).append(known->second);
    text.remove_prefix(at + known->first.size());
  }
  out += text;
  return true;
}

// Each Read returns false to give up.
class Reader {
 public:
  Reader(std::string_view source, Role context) : rest_(source), context_(context) {}

  std::optional<std::vector<Token>> ReadAll() && {
    tokens_.reserve(2 * std::ranges::count(rest_, '<') + 1);
    while (!rest_.empty()) {
      const bool ok = !Take("<")    ? ReadText()
                      : Take("/")   ? ReadEndTag()
                      : Take("!--") ? ReadComment()
                                    : ReadStartTag();
      if (!ok) return std::nullopt;
    }
    tokens_.insert(tokens_.end(), open_.size(), {Token::Kind::kEndTag});
    return std::move(tokens_);
  }

 private:
  bool Take(std::string_view prefix) {
    if (!rest_.starts_with(prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }
  std::string_view TakeUpTo(size_t end) {
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  std::string_view TakeWhile(bool (*test)(char)) {
    return TakeUpTo(std::ranges::find_if_not(rest_, test) - rest_.begin());
  }

  Role parent() const { return open_.empty() ? context_ : open_.back()->role; }
  int& CountOpen(Role role) { return open_counts_[static_cast<size_t>(role)]; }

  bool CanOpen(Role role) {
    // A table holds sections, which hold rows, which hold cells.
    if (HoldsOnlyTableParts(parent()) || role > Role::kTable) {
      return static_cast<int>(role) == static_cast<int>(parent()) + 1;
    }
    if (role >= Role::kBlock && CountOpen(Role::kParagraph) > 0) return false;
    if (role == Role::kListItem && parent() == Role::kList) return true;
    const bool cannot_nest = role == Role::kLink || role == Role::kButton ||
                             role == Role::kListItem || role == Role::kHeading;
    return !cannot_nest || CountOpen(role) == 0;
  }

  bool ReadText() {
    const std::string_view text = TakeUpTo(rest_.find('<'));
    if (HoldsOnlyTableParts(parent()) && !std::ranges::all_of(text, IsSpace)) return false;
    return Unescape(text, tokens_.emplace_back(Token{Token::Kind::kText}).text);
  }

  bool ReadComment() {
    const std::string_view text = TakeUpTo(rest_.find("--"));
    tokens_.push_back({.kind = Token::Kind::kComment, .text = std::string(text)});
    return !text.starts_with('>') && !text.starts_with("->") && Take("-->");
  }

  bool ReadEndTag() {
    if (open_.empty() || !Take(open_.back()->name.text()) || !Take(">")) return false;
    --CountOpen(open_.back()->role);
    open_.pop_back();
    tokens_.push_back({Token::Kind::kEndTag});
    return true;
  }

  bool ReadStartTag() {
    const Known* known = FindKnown(TakeWhile(IsNameCharacter));
    if (!known || !CanOpen(known->role)) return false;
    Token& tag = tokens_.emplace_back(
        Token{.kind = Token::Kind::kStartTag, .name = {known->name, dom::HtmlNamespace()}});
    for (bool is_parted = !TakeWhile(IsSpace).empty(); !Take(">") && !Take("/>");) {
      if (!is_parted || !ReadAttribute(tag)) return false;
      is_parted = !TakeWhile(IsSpace).empty();
    }
    if (known->role == Role::kVoid) {
      tokens_.push_back({Token::Kind::kEndTag});
    } else {
      open_.push_back(known);
      ++CountOpen(known->role);
    }
    return true;
  }

  bool ReadAttribute(Token& tag) {
    const dom::Atom name(TakeWhile(IsNameCharacter));
    if (name.empty() || tag.FindAttribute(name)) return false;
    std::string& value = tag.attributes.emplace_back(dom::Attribute{{name}}).value;
    if (!Take("=")) return true;
    for (const std::string_view quote : {"\"", "'"}) {
      if (Take(quote)) return Unescape(TakeUpTo(rest_.find(quote[0])), value) && Take(quote);
    }
    value = TakeWhile(IsNameCharacter);
    return !value.empty() && !rest_.starts_with('/');
  }

  std::string_view rest_;
  Role context_;
  std::vector<Token> tokens_;
  std::vector<const Known*> open_;
  std::array<int, static_cast<size_t>(Role::kCell) + 1> open_counts_ = {};
};

}  // namespace

std::optional<std::vector<Token>> TokenizeSimpleMarkup(std::string_view source,
                                                       const dom::QualifiedName& context) {
  const Known* known = FindKnown(context.local_name.text());
  const bool is_plain = context.local_name == "body"_atom || context.local_name == "template"_atom;
  const bool needs_cleaning =
      source.find('\r') != std::string_view::npos || source.find('\0') != std::string_view::npos;
  if (context.namespace_uri != dom::HtmlNamespace() || (!known && !is_plain) || needs_cleaning) {
    return std::nullopt;
  }
  return Reader(source, known ? known->role : Role::kBlock).ReadAll();
}

}  // namespace html
