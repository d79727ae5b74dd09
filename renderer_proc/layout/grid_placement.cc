#include "renderer_proc/layout/grid_placement.h"

#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

// CSS Grid, "limiting large grids". Items that are placed automatically may add more.
constexpr int kMaxLine = 10000;

int ClampLine(int line) { return std::clamp(line, -kMaxLine, kMaxLine); }

// Which cells are taken. Auto-placement fills along the minor axis, and grows the major one.
class Occupancy {
 public:
  bool IsFree(GridSpan major, GridSpan minor) const {
    for (int i = major.start; i < std::min<int>(major.end, cells_.size()); ++i) {
      for (int j = minor.start; j < std::min<int>(minor.end, cells_[i].size()); ++j) {
        if (cells_[i][j]) return false;
      }
    }
    return true;
  }

  void Take(GridSpan major, GridSpan minor) {
    cells_.resize(std::max<size_t>(cells_.size(), major.end));
    for (int i = major.start; i < major.end; ++i) {
      cells_[i].resize(std::max<size_t>(cells_[i].size(), minor.end));
      std::fill(cells_[i].begin() + minor.start, cells_[i].begin() + minor.end, true);
    }
  }

 private:
  std::vector<std::vector<bool>> cells_;
};

struct Pending {
  ExplicitTracks::Position major;
  ExplicitTracks::Position minor;
};

GridSpan At(int start, GridSpan span) { return {start, start + span.size()}; }

// Steps 1 and 2: the items whose row (or, in a column flow, whose column) is given.
void PlaceLocked(std::span<Pending> items, bool is_dense, Occupancy& occupancy) {
  for (const auto& [major, minor] : items) {
    if (major.is_definite && minor.is_definite) occupancy.Take(major.span, minor.span);
  }
  absl::flat_hash_map<int, int> cursors;
  for (auto& [major, minor] : items) {
    if (!major.is_definite || minor.is_definite) continue;
    int start = is_dense ? 0 : cursors[major.span.start];
    while (!occupancy.IsFree(major.span, At(start, minor.span))) ++start;
    minor.span = At(start, minor.span);
    cursors[major.span.start] = minor.span.end;
    occupancy.Take(major.span, minor.span);
  }
}

// Step 4: the rest, behind a cursor that only dense packing sends back.
void PlaceRest(std::span<Pending> items, bool is_dense, int minor_size, Occupancy& occupancy) {
  int line = 0;
  int place = 0;
  // Cells only fill up, so an item fits no earlier than the last one of its shape did.
  absl::flat_hash_map<std::tuple<int, int, int>, int> last_lines;
  for (auto& [major, minor] : items) {
    if (major.is_definite) continue;
    const std::tuple shape(major.span.size(), minor.span.size(),
                           minor.is_definite ? minor.span.start : -1);
    if (is_dense) {
      line = last_lines[shape];
      place = 0;
    }
    if (minor.is_definite) {
      if (minor.span.start < place) ++line;
      place = minor.span.start;
    }
    while (place + minor.span.size() > minor_size ||
           !occupancy.IsFree(At(line, major.span), At(place, minor.span))) {
      if (minor.is_definite) {
        ++line;
      } else if (++place + minor.span.size() > minor_size) {
        ++line;
        place = 0;
      }
    }
    if (is_dense) last_lines[shape] = line;
    major.span = At(line, major.span);
    minor.span = At(place, minor.span);
    occupancy.Take(major.span, minor.span);
    place = minor.span.end;
  }
}

}  // namespace

ExplicitTracks::ExplicitTracks(const css::ComputedStyle& grid, GridAxis axis, int repetitions)
    : axis_(axis),
      repetitions_(repetitions),
      template_(axis == GridAxis::kRows ? grid.grid_template_rows() : grid.grid_template_columns()),
      implicit_(axis == GridAxis::kRows ? grid.grid_auto_rows() : grid.grid_auto_columns()) {
  const auto add = [this](size_t begin, size_t end) {
    for (size_t i = begin; i < end && tracks_.size() < kMaxLine; ++i) tracks_.push_back(i);
  };
  add(0, template_.auto_repeat_begin);
  for (int i = 0; i < repetitions; ++i) add(template_.auto_repeat_begin, template_.auto_repeat_end);
  add(template_.auto_repeat_end, template_.tracks.size());

  const int count = static_cast<int>(tracks_.size());
  for (int line = 0; line <= count && !template_.line_names.empty(); ++line) {
    const size_t index = line < count ? tracks_[line] : template_.tracks.size();
    for (const std::string& name : template_.line_names[index]) named_lines_[name].push_back(line);
  }
  const css::GridAreas& areas = grid.grid_template_areas();
  const bool is_rows = axis == GridAxis::kRows;
  for (const css::GridArea& area : areas.areas) {
    named_lines_[area.name + "-start"].push_back(is_rows ? area.row_start : area.column_start);
    named_lines_[area.name + "-end"].push_back(is_rows ? area.row_end : area.column_end);
  }
  for (auto& [name, lines] : named_lines_) std::ranges::sort(lines);
  size_ = std::max(count, is_rows ? areas.rows : areas.columns);
}

const css::TrackSize& ExplicitTracks::SizeOfTrack(int track) const {
  const int count = static_cast<int>(tracks_.size());
  if (track >= 0 && track < count) return template_.tracks[tracks_[track]];
  const int period = static_cast<int>(implicit_.size());
  return implicit_.Cyclic(track < 0 ? track % period + period : track - count);
}

bool ExplicitTracks::IsAutoFit(int track) const {
  return template_.auto_repeat == css::GridTemplate::AutoRepeat::kFit && track >= 0 &&
         track < static_cast<int>(tracks_.size()) &&
         tracks_[track] >= template_.auto_repeat_begin &&
         tracks_[track] < template_.auto_repeat_end;
}

// Counts lines of that name after `from`, or before it if `nth` is negative. Every implicit line
// has every name.
int ExplicitTracks::NamedLine(const std::string& name, int nth, int from) const {
  if (name.empty()) return from + nth;
  const auto found = named_lines_.find(name);
  std::span<const int> lines;
  if (found != named_lines_.end()) lines = found->second;
  const int count = static_cast<int>(lines.size());
  if (nth > 0) {
    const int index =
        static_cast<int>(std::ranges::upper_bound(lines, from) - lines.begin()) + nth - 1;
    return index < count ? lines[index] : std::max(size_, from) + index - count + 1;
  }
  const int index = static_cast<int>(std::ranges::lower_bound(lines, from) - lines.begin()) + nth;
  return index >= 0 ? lines[index] : std::min(0, from) + index;
}

std::optional<int> ExplicitTracks::Line(const css::GridLine& line, bool is_start) const {
  if (line.is_auto() || line.is_span) return std::nullopt;
  if (line.number == 0) {
    const std::string edge = line.name + (is_start ? "-start" : "-end");
    return NamedLine(named_lines_.contains(edge) ? edge : line.name, 1, -1);
  }
  return NamedLine(line.name, ClampLine(line.number), line.number > 0 ? -1 : size_ + 1);
}

ExplicitTracks::Position ExplicitTracks::PositionOf(const css::ComputedStyle& item) const {
  const bool is_rows = axis_ == GridAxis::kRows;
  const css::GridLine& first = is_rows ? item.grid_row_start() : item.grid_column_start();
  const css::GridLine& last = is_rows ? item.grid_row_end() : item.grid_column_end();
  const auto span_of = [](const css::GridLine& line) {
    return std::max(1, ClampLine(line.number));
  };
  const std::optional start = Line(first, true);
  const std::optional end = Line(last, false);
  if (start && end) {
    const int low = std::min(*start, *end);
    return {{low, std::max({*start, *end, low + 1})}, true};
  }
  if (start) return {{*start, NamedLine(last.name, span_of(last), *start)}, true};
  if (end) return {{NamedLine(first.name, -span_of(first), *end), *end}, true};
  const css::GridLine& span = first.is_span ? first : last;
  return {{0, span.name.empty() ? span_of(span) : 1}};
}

int AutoRepetitions(const css::GridTemplate& tracks, LayoutUnit space, LayoutUnit gap,
                    bool must_fill) {
  if (tracks.auto_repeat == css::GridTemplate::AutoRepeat::kNone) return 0;
  if (space == kIndefinite) return 1;
  LayoutUnit free = space + gap;
  LayoutUnit repeated;
  for (size_t i = 0; i < tracks.tracks.size(); ++i) {
    const css::TrackSize& track = tracks.tracks[i];
    const LayoutUnit size = Max(Resolve(track.min.length, space), Resolve(track.max.length, space));
    if (i >= tracks.auto_repeat_begin && i < tracks.auto_repeat_end) {
      repeated += Max(size, 1) + gap;
    } else {
      free -= size + gap;
    }
  }
  if (must_fill) free += repeated - LayoutUnit::Epsilon();
  return std::clamp(free.raw() / std::max(repeated.raw(), 1), 1, kMaxLine);
}

GridPlacement::GridPlacement(const Box& grid, const ExplicitTracks& explicit_columns,
                             const ExplicitTracks& explicit_rows)
    : columns{0, explicit_columns.size()}, rows{0, explicit_rows.size()} {
  const css::GridAutoFlow flow = grid.style->grid_auto_flow();
  GridSpan& majors = flow.column ? columns : rows;
  GridSpan& minors = flow.column ? rows : columns;
  std::vector<Pending> pending;
  for (Box* child : grid.children) {
    if (child->is_out_of_flow) continue;
    items.push_back({child});
    Pending item{explicit_rows.PositionOf(*child->style),
                 explicit_columns.PositionOf(*child->style)};
    if (flow.column) std::swap(item.major, item.minor);
    majors.start = std::min(majors.start, item.major.span.start);
    minors.start = std::min(minors.start, item.minor.span.start);
    pending.push_back(item);
  }
  for (auto& [major, minor] : pending) {
    if (major.is_definite) major.span = At(major.span.start - majors.start, major.span);
    if (minor.is_definite) minor.span = At(minor.span.start - minors.start, minor.span);
  }

  Occupancy occupancy;
  PlaceLocked(pending, flow.dense, occupancy);
  for (const Pending& item : pending) {
    minors.end = std::max(minors.end, minors.start + item.minor.span.end);
  }
  PlaceRest(pending, flow.dense, minors.size(), occupancy);
  for (size_t i = 0; i < items.size(); ++i) {
    const auto& [major, minor] = pending[i];
    majors.end = std::max(majors.end, majors.start + major.span.end);
    items[i].columns = flow.column ? major.span : minor.span;
    items[i].rows = flow.column ? minor.span : major.span;
  }
}

}  // namespace layout
