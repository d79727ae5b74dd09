#pragma once

#include <memory>
#include <string>

#include "absl/functional/function_ref.h"
#include "renderer_proc/paint/box_shape.h"
#include "renderer_proc/paint/display_list.h"

namespace paint {

// Gives the picture at a URL, or null while there is none.
using ImageFinder = absl::FunctionRef<std::shared_ptr<const image::Image>(const std::string& url)>;

bool HasBackground(const css::ComputedStyle& style);

void PaintBackground(const css::ComputedStyle& style, const BoxShape& shape, ImageFinder find_image,
                     DisplayList& list);

// The page's background: its images are placed by `root`, and go on over all of `page`. Those with
// `background-attachment: fixed` are placed by `viewport`, and do not scroll.
void PaintCanvasBackground(const css::ComputedStyle& style, const BoxShape& root, const Rect& page,
                           const Rect& viewport, ImageFinder find_image, DisplayList& list);

// The outer shadows go behind the background, and the inset ones in front of it.
void PaintBoxShadows(const css::ComputedStyle& style, const BoxShape& shape, bool inset,
                     DisplayList& list);

}  // namespace paint
