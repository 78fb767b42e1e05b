// What the panels of a preview show, and where they lie.
#pragma once

#include <vector>

#include "render/viewport.hpp"

namespace eddyline {

struct PreviewPanel {
  Viewport viewport;
  Index corner;  ///< Its top left pixel in the picture.
};

struct PreviewLayout {
  Extent size;
  std::vector<PreviewPanel> panels;  ///< The domain, and then ever closer views.
};

PreviewLayout lay_out_preview(const FlowSetup& flow);

}  // namespace eddyline
