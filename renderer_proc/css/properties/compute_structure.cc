// Grids, lists and generated content.

#include <algorithm>

#include "renderer_proc/css/properties/canonical_forms.h"
#include "renderer_proc/css/properties/compute_types.h"

namespace css {
namespace {

// Grids stop at this many tracks, as the standard lets them.
constexpr int kMaxTracks = 10000;

TrackBreadth ComputeBreadth(const Value& value, Context& context) {
  if (value.is_quantity() && value.unit == Unit::kFr) return {.fr = ComputePixels(value, context)};
  return {ComputeAs<Length>(value, context)};
}

class TrackListBuilder {
 public:
  TrackListBuilder(Context& context, GridTemplate& out) : context_(context), out_(out) {}

  void Build(const Value& list) {
    Add(list);
    out_.tracks = List<TrackSize>(std::move(tracks_));
    if (has_names_) out_.line_names = List<std::vector<std::string>>(std::move(names_));
  }

 private:
  void Add(const Value& list) {
    for (const Value& item : list.SpaceItems()) {
      if (tracks_.size() >= kMaxTracks) return;
      if (item.kind == Value::Kind::kBrackets) {
        for (const Value& name : item.items) names_.back().push_back(name.text);
        has_names_ = true;
      } else if (item.IsFunction("repeat")) {
        AddRepeat(item.items[0], item.items[1]);
      } else {
        tracks_.push_back(ComputeAs<TrackSize>(item, context_));
        names_.emplace_back();
      }
    }
  }

  void AddRepeat(const Value& count, const Value& list) {
    if (!count.is_keyword()) {
      for (int i = std::clamp(ComputeAs<int>(count, context_), 1, kMaxTracks); i > 0; --i)
        Add(list);
      return;
    }
    using enum GridTemplate::AutoRepeat;
    out_.auto_repeat = count.Is("auto-fill") ? kFill : kFit;
    out_.auto_repeat_begin = tracks_.size();
    Add(list);
    out_.auto_repeat_end = tracks_.size();
  }

  Context& context_;
  GridTemplate& out_;
  std::vector<TrackSize> tracks_;
  std::vector<std::vector<std::string>> names_{1};
  bool has_names_ = false;
};

ContentItem ComputeContentItem(const Value& value, Context& context) {
  using enum ContentItem::Kind;
  if (value.kind == Value::Kind::kString) return {kText, value.text};
  if (value.kind == Value::Kind::kUrl) return {kImage, ComputeAs<Image>(value, context).url};
  if (value.is_keyword()) return {value.Is("open-quote") ? kOpenQuote : kCloseQuote};
  const std::string& name = value.items[0].text;
  if (value.IsFunction("attr")) return {kText, context.attribute ? context.attribute(name) : ""};
  ContentItem counter{kCounter, name};
  if (value.IsFunction("counters")) counter = {kCounters, name, value.items[1].text};
  if (value.items.back().is_keyword()) Compute(value.items.back(), context, counter.style);
  return counter;
}

}  // namespace

void Compute(const Value& value, Context& context, TrackSize& out) {
  if (value.IsFunction("minmax")) {
    out = {ComputeBreadth(value.items[0], context), ComputeBreadth(value.items[1], context)};
  } else if (value.IsFunction("fit-content")) {
    out = {.max = ComputeBreadth(value.items[0], context), .fit_content = true};
  } else {
    out.max = ComputeBreadth(value, context);
    if (!out.max.fr) out.min = out.max;
  }
}

void Compute(const Value& value, Context& context, GridTemplate& out) {
  if (!value.Is("none")) TrackListBuilder(context, out).Build(value);
}

void Compute(const Value& value, Context& /*context*/, GridAreas& out) {
  if (!value.Is("none")) out = FindGridAreas(value.SpaceItems()).value_or(out);
}

void Compute(const Value& value, Context& context, GridLine& out) {
  for (const Value& item : value.SpaceItems()) {
    if (item.Is("span")) out.is_span = true;
    if (item.kind == Value::Kind::kName) out.name = item.text;
    if (item.is_quantity()) {
      out.number =
          std::clamp(ComputeAs<int>(item, context), out.is_span ? 1 : -kMaxTracks, kMaxTracks);
    }
  }
}

void Compute(const Value& value, Context& /*context*/, GridAutoFlow& out) {
  out = {value.SpaceItems().front().Is("column"), value.SpaceItems().back().Is("dense")};
}

void Compute(const Value& value, Context& context, ListStyleType& out) {
  if (value.is_keyword()) return Compute(value, context, out.style);
  out.text = value.text;
}

void Compute(const Value& value, Context& context, Content& out) {
  out.is_none = value.Is("none");
  if (out.is_none || value.Is("normal")) return;
  std::vector<ContentItem> items;
  for (const Value& part : value.SpaceItems()) {
    // What follows is for screen readers.
    if (part.Is("/")) break;
    ContentItem item = ComputeContentItem(part, context);
    constexpr auto kText = ContentItem::Kind::kText;
    if (item.kind == kText && !items.empty() && items.back().kind == kText) {
      items.back().text += item.text;
    } else {
      items.push_back(std::move(item));
    }
  }
  out.items = List<ContentItem>(std::move(items));
}

void Compute(const Value& value, Context& context, List<CounterChange>& out) {
  std::vector<CounterChange> changes;
  for (size_t i = 0; i < value.items.size(); i += 2) {
    changes.push_back({value.items[i].text, ComputeAs<int>(value.items[i + 1], context)});
  }
  out = List<CounterChange>(std::move(changes));
}

}  // namespace css
