#pragma once

#include <vector>

#include "renderer_proc/animation/keyframes.h"
#include "renderer_proc/animation/timing.h"
#include "script/value.h"

// The arguments of animate() and `new KeyframeEffect`. These throw a TypeError for a bad one.
namespace animation {

// A list of keyframes, or an object with a list of values for each property.
std::vector<Keyframe> ReadKeyframes(const script::Value& keyframes);

// A duration, or a dictionary whose members replace those of `timing`.
Timing ReadTiming(const script::Value& options, Timing timing = {});

}  // namespace animation
