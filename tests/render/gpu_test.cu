// The GPU draws the picture that the CPU does.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "compute/cuda.cuh"
#include "render/made_flow.hpp"

namespace eddyline {
namespace {

Variables<double> waves(Point at) {
  return {std::sin(9 * at.x), std::cos(7 * at.y), at.x * at.y, std::sin(20 * at.x * at.y), 0};
}

int largest_difference(const Image& first, const Image& second) {
  int largest = 0;
  for (std::size_t n = 0; n < first.pixels.size(); ++n) {
    const Rgba a = first.pixels[n];
    const Rgba b = second.pixels[n];
    largest = std::max({largest, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                        std::abs(a.a - b.a)});
  }
  return largest;
}

template <class Real>
void expect_same_pictures() {
  const SceneSetup setup = setup_on({{0, 2, 131, true}, stretched_axis(0, 1, 67, 1.02)},
                                    {{"", Circle{{0.03, 0.5}, 0.1}},
                                     {"", Ellipse{{0.6, 0.3}, {0.2, 0.05}}, 0.5, {0.6, 0.3}},
                                     {"", Rectangle{{1.1, 0.6}, {0.4, 0.001}}, 0.2, {1.1, 0.6}},
                                     {"", Polygon{{{1.41, 0.21}, {1.77, 0.33}, {1.52, 0.71}}}}});
  for (const Quantity quantity :
       {Quantity::vorticity, Quantity::speed, Quantity::pressure, Quantity::u, Quantity::v}) {
    for (const int width : {37, 501}) {
      const PictureSetup picture{
          .quantity = quantity, .width = width, .region = Bounds{{-0.1, 0.1}, {2.05, 1.1}}};
      const Image on_cpu = picture_of<Cpu, Real>(setup, picture, waves);
      const Image on_gpu = picture_of<Cuda, Real>(setup, picture, waves);
      ASSERT_EQ(on_gpu.size, on_cpu.size);
      // Rounding may pick the next shade, and at a rim the next level of coverage too.
      EXPECT_LE(largest_difference(on_cpu, on_gpu), 2);
    }
  }
}

TEST(RendererOnGpu, DrawsWhatTheCpuDraws) {
  const GpuSurvey survey = survey_gpus();
  if (survey.gpus.empty()) GTEST_SKIP() << survey.why_none;
  expect_same_pictures<float>();
  expect_same_pictures<double>();
}

}  // namespace
}  // namespace eddyline
