#include "gpu_proc/frame.h"

#include <tuple>

#include "absl/hash/hash.h"
#include "proto/gpu.pb.h"

namespace gpu {
namespace {

using Step = Frame::Step;

constexpr uint32_t kMissingPlugin = 0xffcccccc;

template <typename... Values>
size_t HashOf(const Values&... values) {
  return absl::Hash<std::tuple<const Values&...>>()(std::tie(values...));
}

bool IsOpacity(float value) { return value >= 0 && value <= 1; }

class FrameChecker {
 public:
  FrameChecker(uint64_t main_frame, const TileMap& tiles, const Area& screen) : tiles_(tiles) {
    frame_.main_frame = main_frame;
    frame_.clips.push_back({.bounds = screen});
  }

  bool AddClip(const proto::QuadClip& clip) {
    Shape::Radii radii = {};
    if (!clip.radii().empty() && clip.radii_size() != std::ssize(radii)) return false;
    std::ranges::copy(clip.radii(), radii.begin());
    const std::optional<Shape> shape = Shape::From(clip.rect(), radii);
    if (!shape || clip.parent() >= frame_.clips.size()) return false;
    const Frame::Clip& parent = frame_.clips[clip.parent()];
    frame_.clips.push_back({.parent = clip.parent(),
                            .shape = *shape,
                            .bounds = shape->bounds().Intersect(parent.bounds),
                            .fills_bounds = shape->fills_bounds() && parent.fills_bounds,
                            .hash = HashOf(*shape, parent.hash)});
    return true;
  }

  bool AddStep(const proto::DrawStep& step) {
    if (step.has_quad()) return AddQuad(step.quad());
    if (step.has_begin_group()) return BeginGroup(step.begin_group());
    return step.has_end_group() && EndGroup();
  }

  std::optional<Frame> Finish() {
    if (!open_groups_.empty()) return std::nullopt;
    return std::move(frame_);
  }

 private:
  bool AddQuad(const proto::Quad& quad) {
    const std::optional<Shape> shape = Shape::From(quad.rect());
    if (!shape || quad.clip() >= frame_.clips.size() || !IsOpacity(quad.opacity())) return false;
    const auto tile = tiles_.find(quad.tile());
    if (quad.has_tile() && tile == tiles_.end()) return false;
    const Frame::Clip& clip = frame_.clips[quad.clip()];
    frame_.steps.push_back({.opacity = quad.opacity(),
                            .bounds = shape->bounds().Intersect(clip.bounds),
                            .shape = *shape,
                            .tile = quad.has_tile() ? tile->second : nullptr,
                            .color = quad.has_plugin() ? kMissingPlugin : quad.color(),
                            .plugin = quad.plugin(),
                            .clip = quad.clip(),
                            .hash = HashOf(*shape, quad.tile(), quad.color(), quad.plugin(),
                                           quad.opacity(), clip.hash, GroupHash())});
    GrowGroup(frame_.steps.back().bounds);
    return true;
  }

  bool BeginGroup(float opacity) {
    if (!IsOpacity(opacity) || open_groups_.size() >= proto::DrawStep::MAX_GROUP_DEPTH) {
      return false;
    }
    frame_.steps.push_back({.kind = Step::Kind::kBeginGroup,
                            .opacity = opacity,
                            .hash = HashOf(opacity, GroupHash())});
    open_groups_.push_back(frame_.steps.size() - 1);
    return true;
  }

  bool EndGroup() {
    if (open_groups_.empty()) return false;
    Step end = frame_.steps[open_groups_.back()];
    open_groups_.pop_back();
    end.kind = Step::Kind::kEndGroup;
    GrowGroup(end.bounds);
    frame_.steps.push_back(end);
    return true;
  }

  size_t GroupHash() const {
    return open_groups_.empty() ? 0 : frame_.steps[open_groups_.back()].hash;
  }

  void GrowGroup(const Area& area) {
    if (open_groups_.empty()) return;
    Area& bounds = frame_.steps[open_groups_.back()].bounds;
    bounds = bounds.Unite(area);
  }

  const TileMap& tiles_;
  Frame frame_;
  std::vector<size_t> open_groups_;
};

}  // namespace

Area Frame::BoundsOfPlugin(uint32_t plugin) const {
  Area bounds;
  for (const Step& step : steps) {
    if (step.plugin == plugin) bounds = bounds.Unite(step.bounds);
  }
  return bounds;
}

std::optional<Frame> CheckFrame(const proto::CompositorFrame& message, const TileMap& tiles,
                                const Area& screen) {
  FrameChecker checker(message.main_frame(), tiles, screen);
  for (const proto::QuadClip& clip : message.clips()) {
    if (!checker.AddClip(clip)) return std::nullopt;
  }
  for (const proto::DrawStep& step : message.steps()) {
    if (!checker.AddStep(step)) return std::nullopt;
  }
  return checker.Finish();
}

// Quads that are in both frames, in the same order, change nothing. All others are damage.
Area FindDamage(const Frame& before, const Frame& after) {
  // For each hash, the old quads that have it, last first.
  absl::flat_hash_map<size_t, std::vector<size_t>> candidates;
  for (size_t i = before.steps.size(); i-- > 0;) {
    if (before.steps[i].kind == Step::Kind::kQuad) candidates[before.steps[i].hash].push_back(i);
  }

  Area damage;
  size_t next = 0;
  const auto skip_old_quads = [&](size_t end) {
    for (; next < end; ++next) {
      const Step& old = before.steps[next];
      if (old.kind == Step::Kind::kQuad) damage = damage.Unite(old.bounds);
    }
  };
  for (const Step& step : after.steps) {
    if (step.kind != Step::Kind::kQuad) continue;
    std::vector<size_t>& same = candidates[step.hash];
    while (!same.empty() && same.back() < next) same.pop_back();
    if (same.empty()) {
      damage = damage.Unite(step.bounds);
    } else {
      skip_old_quads(same.back());
      ++next;
    }
  }
  skip_old_quads(before.steps.size());
  return damage;
}

}  // namespace gpu
