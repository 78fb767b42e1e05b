// Brings a live run's pictures into OpenGL textures, and draws the newest.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "live/live_run.hpp"
#include "screen/compositor.hpp"
#include "screen/cuda_share.hpp"
#include "screen/pixel_budget.hpp"

namespace eddyline {

/// How a picture gets from the renderer to the screen.
struct Transfer {
  bool interop = false;
  std::string reason;  ///< For a copy: "CPU back end", or why CUDA could not share the texture.
};

/// What the GL thread has spent so far on getting pictures.
struct TransferCosts {
  double map_seconds = 0;
  double unmap_seconds = 0;
  double upload_seconds = 0;
  int textures_made = 0;
};

/// Use it on the thread of the GL context, which must be current. It must outlive the run that it
/// serves, whose thread may be painting into its textures.
class FlowScreen {
 public:
  /// Throws ResourceError if OpenGL cannot build the shaders.
  explicit FlowScreen(Placement placement);

  /// Once a frame: takes the run's picture if one is ready, and orders the next. Never waits for
  /// the solver. Returns whether shown() has changed. While a solver on the CPU plays, pictures may
  /// have fewer pixels than `wanted`; if that has none, none is ordered. Throws ResourceError if
  /// OpenGL is out of memory.
  bool exchange(LiveRun& run, const Framing& wanted, std::optional<Point> cursor);

  /// Draws the newest picture where its region lies in the view, so that it follows a pan or a zoom
  /// at once. It fills the viewport, and leaves blending and the scissor test off.
  void draw(const Backdrop& backdrop) const;

  /// The newest picture, if there has been one.
  [[nodiscard]] const std::optional<Picture>& shown() const { return shown_; }
  [[nodiscard]] const Transfer& transfer() const { return transfer_; }
  [[nodiscard]] const TransferCosts& costs() const { return costs_; }

 private:
  struct Page {
    explicit Page(Extent size) : texture(size) {}

    Texture texture;
    std::unique_ptr<CudaShare> share;  // after the texture, so that it ends first
  };

  bool take(LiveRun& run, const LiveStatus& status);
  void upload(const Image& image);
  bool turn_page();
  void order(LiveRun& run, PictureOrder order);
  std::unique_ptr<Page> new_page(Extent size);
  void fall_back(const ResourceError& error);
  [[nodiscard]] bool on_cpu() const { return placement_.backend == BackendKind::cpu; }

  Placement placement_;
  Transfer transfer_;
  TransferCosts costs_;
  PixelBudget budget_;
  Compositor compositor_;
  int longest_side_ = Texture::longest_side();
  Extent largest_;
  // OpenGL draws the front page. With interop the back one is mapped while an order is out, and is
  // changed only while none is.
  std::unique_ptr<Page> front_;
  std::unique_ptr<Page> back_;
  std::optional<Picture> shown_;
};

}  // namespace eddyline
