#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "renderer_proc/paint/display_item.h"

// NOLINTBEGIN(bugprone-reserved-identifier): Cairo's names for cairo_surface_t and cairo_matrix_t.
struct _cairo_surface;
struct _cairo_matrix;
// NOLINTEND(bugprone-reserved-identifier)

// Brushes in Cairo's terms, for Surface.
namespace paint {

using CairoSurface = std::unique_ptr<_cairo_surface, void (*)(_cairo_surface*)>;
CairoSurface WrapPixels(std::span<const uint32_t> pixels, int width, int height);

// Cairo takes a singular matrix for an error, after which a context draws nothing more.
bool IsUsable(const Matrix& matrix);
_cairo_matrix ToCairo(const Matrix& matrix);

void SetSource(_cairo* context, const Brush& brush);

}  // namespace paint
