#include "gpu_proc/crash_picture.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace gpu {
namespace {

constexpr uint32_t kPaper = 0xff30343c;
constexpr uint32_t kInk = 0xffe8eaed;
constexpr int kPixelsPerCell = 6;

// The GPU process has no fonts, so the word is part of the drawing.
constexpr auto kDrawing = std::to_array<std::string_view>({
    "           #############                 ", "           #           ##                ",
    "           #           # #               ", "           #           #  #              ",
    "           #           #   #             ", "           #           ######            ",
    "           #                #            ", "           #   # #    # #   #            ",
    "           #    #      #    #            ", "           #   # #    # #   #            ",
    "           #                #            ", "           #                #            ",
    "           #     ######     #            ", "           #    #      #    #            ",
    "           #   #        #   #            ", "           #                #            ",
    "           #                #            ", "           ##################            ",
    "                                         ", "                                         ",
    "                                         ", " #### ####   ###   #### #   # ##### #### ",
    "#     #   # #   # #     #   # #     #   #", "#     ####  #####  ###  ##### ####  #   #",
    "#     #  #  #   #     # #   # #     #   #", " #### #   # #   # ####  #   # ##### #### ",
});

}  // namespace

void DrawCrashPicture(Bitmap& screen) {
  std::ranges::fill(screen.pixels, kPaper);
  const int width = static_cast<int>(kDrawing.front().size()) * kPixelsPerCell;
  const int height = static_cast<int>(kDrawing.size()) * kPixelsPerCell;
  if (width > screen.width || height > screen.height) return;
  const int left = (screen.width - width) / 2;
  const int top = (screen.height - height) / 2;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (kDrawing[y / kPixelsPerCell][x / kPixelsPerCell] == ' ') continue;
      screen.pixels[(top + y) * screen.width + left + x] = kInk;
    }
  }
}

}  // namespace gpu
