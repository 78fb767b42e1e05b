// Runs a test on each back end, and skips the GPU's where there is none.
#pragma once

#include <gtest/gtest.h>

#include <string>

#include "compute/devices.hpp"

#define SKIP_WITHOUT_GPU()                                                    \
  if (const auto survey = ::eddyline::survey_gpus(); survey.usable().empty()) \
  GTEST_SKIP() << "no GPU: " << survey.why_none

/// Makes the tests of a suite that derives from OnEachBackend: cpu/Suite.Test and gpu/Suite.Test.
#define ON_EACH_BACKEND(Suite)                                                           \
  INSTANTIATE_TEST_SUITE_P(cpu, Suite, ::testing::Values(::eddyline::BackendKind::cpu)); \
  INSTANTIATE_TEST_SUITE_P(gpu, Suite, ::testing::Values(::eddyline::BackendKind::cuda))

namespace eddyline {

class OnEachBackend : public ::testing::TestWithParam<BackendKind> {
 protected:
  void SetUp() override {
    if (GetParam() == BackendKind::cuda) {
      SKIP_WITHOUT_GPU();
    }
  }

  /// One thread, because tests run side by side.
  static Placement placement() { return {.backend = GetParam(), .threads = 1}; }
};

/// The same for tests that launch kernels themselves, and so are compiled for each back end.
template <class Backend>
class OnBackend : public ::testing::Test {
 protected:
  void SetUp() override {
    if (Backend::kind == BackendKind::cuda) {
      SKIP_WITHOUT_GPU();
    }
  }
};

}  // namespace eddyline
