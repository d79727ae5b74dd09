#include "renderer_proc/layout/grid_tracks.h"

#include <array>

#include "renderer_proc/layout/alignment.h"
#include "renderer_proc/layout/sizer.h"

namespace layout {
namespace {

struct Share {
  LayoutUnit* size;
  LayoutUnit room;
};

// Shares the space equally, but gives none more than its room. Returns what is left.
LayoutUnit ShareEqually(std::vector<Share>& shares, LayoutUnit space) {
  std::ranges::stable_sort(shares, {}, &Share::room);
  for (size_t i = 0; i < shares.size() && space > 0; ++i) {
    const LayoutUnit share = Clamp(space / (shares.size() - i), 0, shares[i].room);
    *shares[i].size += share;
    space -= share;
  }
  return space;
}

}  // namespace

GridTracks::GridTracks(const ExplicitTracks& tracks, GridSpan extent, LayoutUnit basis,
                       LayoutUnit gap)
    : gap_(gap) {
  const auto sizing_of = [this, basis](const css::TrackBreadth& breadth) {
    if (breadth.fr) return Sizing::kFlex;
    if (ResolveIfDefinite(breadth.length, basis)) return Sizing::kFixed;
    has_unresolved_ |= breadth.length.has_percent();
    if (breadth.length.kind == css::Length::Kind::kMinContent) return Sizing::kMinContent;
    return breadth.length.kind == css::Length::Kind::kMaxContent ? Sizing::kMaxContent
                                                                 : Sizing::kAuto;
  };
  tracks_.reserve(extent.size());
  for (int i = extent.start; i < extent.end; ++i) {
    const css::TrackSize& size = tracks.SizeOfTrack(i);
    Track track{sizing_of(size.min), sizing_of(size.max), size.max.fr.value_or(0)};
    track.is_auto_fit = tracks.IsAutoFit(i);
    if (track.min == Sizing::kFixed) track.base = Resolve(size.min.length, basis);
    if (size.fit_content) {
      track.min = Sizing::kAuto;
      track.max = Sizing::kMaxContent;
      track.cap = ResolveIfDefinite(size.max.length, basis).value_or(LayoutUnit::Max());
    } else if (track.max == Sizing::kFixed) {
      track.limit = Max(track.base, Resolve(size.max.length, basis));
    }
    tracks_.push_back(track);
  }
}

void GridTracks::CollapseEmpty(std::span<const GridItem> items, GridSpan GridItem::*axis) {
  if (std::ranges::none_of(tracks_, &Track::is_auto_fit)) return;
  for (const GridItem& item : items) {
    for (int i = (item.*axis).start; i < (item.*axis).end; ++i) tracks_[i].is_auto_fit = false;
  }
  for (Track& track : tracks_) {
    if (track.is_auto_fit) track = {.limit = 0, .is_collapsed = true};
  }
}

std::span<const GridTracks::Track> GridTracks::Of(GridSpan span) const {
  return std::span(tracks_).subspan(span.start, span.size());
}

bool GridTracks::HasFlex(GridSpan span) const {
  return std::ranges::count(Of(span), Sizing::kFlex, &Track::max) > 0;
}

LayoutUnit GridTracks::Gaps(GridSpan span) const {
  return gap_ *
         std::max<ptrdiff_t>(0, std::ranges::count(Of(span), false, &Track::is_collapsed) - 1);
}

bool GridTracks::DependOnContent(GridSpan span, bool has_definite_space) const {
  return std::ranges::any_of(Of(span), [&](const Track& track) {
    return track.min != Sizing::kFixed ||
           (track.max == Sizing::kFlex ? !has_definite_space : track.max != Sizing::kFixed);
  });
}

bool GridTracks::GiveAutomaticMinimum(GridSpan span) const {
  return std::ranges::count(Of(span), Sizing::kAuto, &Track::min) > 0 &&
         (span.size() == 1 || !HasFlex(span));
}

void GridTracks::FitSingle(const TrackDemand& demand) {
  Track& track = tracks_[demand.span.start];
  if (track.min == Sizing::kAuto) {
    const bool is_capped = track.max == Sizing::kFixed;
    track.base = Max(track.base, is_capped ? Min(demand.minimum, track.limit) : demand.minimum);
  } else if (track.min != Sizing::kFixed) {
    const bool is_min = track.min == Sizing::kMinContent;
    track.base = Max(track.base, is_min ? demand.min_content : demand.max_content);
  }
  if (track.max == Sizing::kMinContent) {
    track.limit = Max(track.limit, Max(demand.min_content, 0));
  } else if (track.max == Sizing::kMaxContent || track.max == Sizing::kAuto) {
    track.limit = Max(track.limit, Clamp(demand.max_content, 0, track.cap));
  }
  if (track.limit != kIndefinite) track.limit = Max(track.limit, track.base);
}

// "Distributing extra space across spanned tracks", for one item.
void GridTracks::Plan(const TrackDemand& demand, const Growth& growth, bool is_flex) {
  const auto size_of = [&](const Track& track) {
    return growth.grows_limits ? Max(track.limit, track.base) : track.base;
  };
  LayoutUnit extra = demand.*growth.demand - Gaps(demand.span);
  std::vector<Track*> affected;
  double frs = 0;
  for (int i = demand.span.start; i < demand.span.end; ++i) {
    Track& track = tracks_[i];
    extra -= size_of(track);
    if (!growth.affects(track) || (is_flex && track.max != Sizing::kFlex)) continue;
    affected.push_back(&track);
    frs += track.fr;
  }

  std::vector<LayoutUnit> increases(affected.size());
  std::vector<Share> within_limits;
  std::vector<Share> beyond_limits;
  for (size_t i = 0; i < affected.size(); ++i) {
    const Track& track = *affected[i];
    const LayoutUnit to_cap = track.cap - size_of(track);
    // A limit that only spanning items have set may still grow freely.
    const bool is_open = track.limit == kIndefinite || (growth.grows_limits && track.is_open);
    within_limits.push_back({&increases[i], is_open ? to_cap : track.limit - size_of(track)});
    if (track.max != Sizing::kFixed) beyond_limits.push_back({&increases[i], to_cap});
    if (frs > 0) increases[i] = LayoutUnit::Truncate(Max(extra, 0).px() * track.fr / frs);
  }
  if (frs == 0) ShareEqually(beyond_limits, ShareEqually(within_limits, extra));
  for (size_t i = 0; i < affected.size(); ++i) {
    affected[i]->planned = Max(affected[i]->planned, increases[i]);
  }
}

void GridTracks::FitSpanning(std::span<const TrackDemand> demands, bool is_flex) {
  static constexpr std::array<Growth, 5> kGrowths = {{
      {&TrackDemand::minimum, false, [](const Track& t) { return t.min != Sizing::kFixed; }},
      {&TrackDemand::min_content, false,
       [](const Track& t) { return t.min == Sizing::kMinContent || t.min == Sizing::kMaxContent; }},
      {&TrackDemand::max_content, false,
       [](const Track& t) { return t.min == Sizing::kMaxContent; }},
      {&TrackDemand::min_content, true,
       [](const Track& t) { return t.max != Sizing::kFixed && t.max != Sizing::kFlex; }},
      {&TrackDemand::max_content, true,
       [](const Track& t) { return t.max == Sizing::kMaxContent || t.max == Sizing::kAuto; }},
  }};
  if (demands.empty()) return;
  for (Track& track : tracks_) track.is_open = track.limit == kIndefinite;
  for (const Growth& growth : kGrowths) {
    for (Track& track : tracks_) track.planned = kIndefinite;
    for (const TrackDemand& demand : demands) Plan(demand, growth, is_flex);
    for (Track& track : tracks_) {
      if (track.planned == kIndefinite) continue;
      if (growth.grows_limits) {
        track.limit = Max(track.limit, track.base) + track.planned;
      } else {
        track.base += track.planned;
        if (track.limit != kIndefinite) track.limit = Max(track.limit, track.base);
      }
    }
  }
}

// "Resolve intrinsic track sizes": items that span fewer tracks go first.
void GridTracks::FitContent(std::span<const TrackDemand> demands) {
  std::vector<TrackDemand> spanning;
  std::vector<TrackDemand> spanning_flex;
  for (const TrackDemand& demand : demands) {
    const bool is_flex = HasFlex(demand.span);
    if (is_flex) flex_demands_.push_back(demand);
    if (demand.span.size() == 1) {
      FitSingle(demand);
    } else {
      (is_flex ? spanning_flex : spanning).push_back(demand);
    }
  }
  const auto span_size = [](const TrackDemand& demand) { return demand.span.size(); };
  std::ranges::sort(spanning, {}, span_size);
  for (auto group = spanning.begin(); group != spanning.end();) {
    const auto end = std::ranges::upper_bound(spanning, span_size(*group), {}, span_size);
    FitSpanning({group, end}, false);
    group = end;
  }
  FitSpanning(spanning_flex, true);
  for (Track& track : tracks_) {
    track.limit = Max(track.limit, track.base);
    track.size = track.base;
  }
}

// A flexible track whose share would be less than its base size keeps that size instead.
double GridTracks::FindFrSize(GridSpan span, LayoutUnit space) const {
  for (double size = std::numeric_limits<double>::max();;) {
    double left = (space - Gaps(span)).px();
    double frs = 0;
    for (const Track& track : Of(span)) {
      if (track.fr > 0 && size >= track.size.px() / track.fr) {
        frs += track.fr;
      } else {
        left -= track.size.px();
      }
    }
    const double next = left / std::max(frs, 1.0);
    if (next >= size) return size;
    size = next;
  }
}

void GridTracks::ExpandFlexible(LayoutUnit space) {
  const GridSpan all = {0, static_cast<int>(tracks_.size())};
  if (!has_flex()) return;
  double fr_size = 0;
  if (space != kIndefinite) {
    fr_size = FindFrSize(all, space);
  } else {
    for (const Track& track : tracks_) {
      if (track.fr > 0) fr_size = std::max(fr_size, track.size.px() / std::max(track.fr, 1.0));
    }
    for (const TrackDemand& demand : flex_demands_) {
      fr_size = std::max(fr_size, FindFrSize(demand.span, demand.max_content));
    }
  }
  // What rounding takes from one track goes to the next.
  constexpr double kSlack = 1e-6;
  double remainder = kSlack;
  for (Track& track : tracks_) {
    const double share = fr_size * track.fr + remainder;
    if (track.fr == 0 || share < track.size.px()) continue;
    track.size = LayoutUnit::Truncate(share);
    remainder = share - track.size.px();
  }
}

void GridTracks::Fill(LayoutUnit space, bool stretches) {
  std::vector<Share> shares;
  for (Track& track : tracks_) {
    track.size = space == kIndefinite ? track.limit : track.base;
    if (track.size < track.limit) shares.push_back({&track.size, track.limit - track.size});
  }
  ShareEqually(shares, space - Total());
  ExpandFlexible(space);
  if (!stretches || space <= Total()) return;
  shares.clear();
  for (Track& track : tracks_) {
    if (track.max == Sizing::kAuto) shares.push_back({&track.size, LayoutUnit::Max()});
  }
  ShareEqually(shares, space - Total());
}

LayoutUnit GridTracks::Total() const {
  LayoutUnit total = Gaps({0, static_cast<int>(tracks_.size())});
  for (const Track& track : tracks_) total += track.size;
  return total;
}

std::vector<std::pair<LayoutUnit, LayoutUnit>> GridTracks::Positions(css::Align align,
                                                                     LayoutUnit start,
                                                                     LayoutUnit space) const {
  const Distribution distribution =
      Distribute(align, space - Total(), std::ranges::count(tracks_, false, &Track::is_collapsed));
  std::vector<std::pair<LayoutUnit, LayoutUnit>> positions;
  positions.reserve(tracks_.size());
  size_t shown = 0;
  for (const Track& track : tracks_) {
    const LayoutUnit at = start + distribution.Before(shown);
    positions.emplace_back(at, at + track.size);
    if (track.is_collapsed) continue;
    start += track.size + gap_;
    ++shown;
  }
  return positions;
}

}  // namespace layout
