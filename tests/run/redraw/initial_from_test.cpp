// Runs that start from another's flow.
#include <gmock/gmock.h>

#include <numbers>

#include "run/checkpoint.hpp"
#include "run/finished_run.hpp"
#include "scene/edit/scene_editor.hpp"
#include "scene/read/bodies/shape_library.hpp"
#include "scene/read/flow_file.hpp"
#include "scene/small_scene.hpp"
#include "support/known_flows.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// It goes through no file.
Setup started_from(Trial& before, Setup setup) {
  ArchiveEntries entries;
  before.simulation->save(Archive::saving_to(entries).at("simulation"));
  setup.flow.initial.from = {std::make_shared<const SavedFlow>(flow_in(entries))};
  return setup;
}

class InitialFrom : public Physics {
 protected:
  /// The largest error in the velocity of Taylor-Green vortices, once they are on the new grid.
  static double transfer_error(int cells, const std::string& domain) {
    const std::string shifted = "initial={u: sin(x + 1)*cos(y + 2), v: -cos(x + 1)*sin(y + 2)}";
    Trial coarse = start(bundled("taylor-green", {fmt::format("N={}", cells), shifted}));
    const Trial fine = start(
        started_from(coarse, bundled("taylor-green", {fmt::format("N={}", cells), "initial=null",
                                                      domain, "solver.precision=double"})));
    EXPECT_LT(fine.last().divergence, 1e-8);
    return fine.largest_in_fluid([](Point at, const Sample& flow) {
      return std::hypot(flow.u - std::sin(at.x + 1) * std::cos(at.y + 2),
                        flow.v + std::cos(at.x + 1) * std::sin(at.y + 2));
    });
  }
};
ON_EACH_BACKEND(InitialFrom);

TEST_P(InitialFrom, InterpolatesToSecondOrder) {
  for (const char* domain :
       {"domain.cells=[2*N + 3, 3*N]",
        "domain={x: [0, 2*pi], y: [0, 2*pi], cell_size: pi/N, refine: {x: [1, 3], y: [2, 5], "
        "growth: exp(2/N)}}"}) {
    const double coarse = transfer_error(32, domain);
    const double fine = transfer_error(64, domain);
    // Bilinear interpolation alone errs by up to h²/4.
    EXPECT_LT(fine, square(2 * std::numbers::pi / 64) / 2) << domain;
    EXPECT_NEAR(std::log2(coarse / fine), 2, 0.25) << domain;
  }
}

TEST_P(InitialFrom, KeepsTheDragOfASteadyFlowFromTheFirstStep) {
  for (const char* change :
       {"solver.viscosity=explicit", "solver.viscosity=implicit", "solver.precision=double"}) {
    const Overrides steady{"fluid.viscosity=0.05", "time.end=4", change};
    Trial before = run(channel_with_post, {"fluid.viscosity=0.05", "time.end=4"});
    Trial after = start(started_from(before, setup_of(channel_with_post, steady)));
    EXPECT_EQ(after.last().time, 0);
    EXPECT_NEAR(after.last().kinetic_energy / before.last().kinetic_energy, 1, 1e-6) << change;

    const double drag = before.last().bodies[0].force.x;
    const double worst = after.run_to(0.1).largest([&](const StepReport& report) {
      return report.step > 0 ? std::abs(report.bodies[0].force.x / drag - 1) : 0;
    });
    EXPECT_LT(worst, 1e-4) << change;  // ten times the solver's tolerance
  }
}

TEST_P(InitialFrom, FillsWhatTheSavedFlowDoesNotCover) {
  Trial before = start(setup_of(periodic_stream, {"U=2", "V=0"}));
  const Trial after = start(
      started_from(before, setup_of(periodic_stream, {"domain.y=[0.5, 1.5]", "domain.x=[0.25, 1]",
                                                      "U=-1", "V=0", "solver.advection=blended"})));
  EXPECT_LT(after.largest_in_fluid([](Point at, const Sample& flow) {
    return std::hypot(flow.u - (at.y < 1 ? 2 : -1), flow.v);
  }),
            1e-6);
}

TEST_P(InitialFrom, TakesScalarsByTheirNames) {
  Trial before =
      start(setup_of(small_scene("scalars: {a: {initial: x}, b: {initial: y, reference: 3}}")));
  const Trial after = start(
      started_from(before, setup_of(small_scene("scalars: {b: {reference: -1}, c: {initial: 7}}"),
                                    {"domain.cells=[31, 45]"})));
  EXPECT_THAT(after.simulation->sample_at({1.3, 0.6})->scalars,
              ElementsAre(testing::DoubleNear(0.6, 1e-5), 7));
}

TEST_P(InitialFrom, AddsNoiseOnTop) {
  const std::string noise = "initial.noise={amplitude: 0.1, length: 0.4}";
  Trial before = start(setup_of(periodic_stream));
  const Trial after = start(started_from(before, setup_of(periodic_stream, {"U=7", noise})));
  const Trial direct = start(setup_of(periodic_stream, {noise}));
  EXPECT_GT(direct.last().enstrophy, 0.1);
  EXPECT_NEAR(after.last().enstrophy / direct.last().enstrophy, 1, 1e-5);
  EXPECT_NEAR(after.last().kinetic_energy / direct.last().kinetic_energy, 1, 1e-5);
}

TEST_P(InitialFrom, GoesRoundOtherBodies) {
  Trial before = run(channel_with_post, {"time.end=0.3"});
  Trial after = start(
      started_from(before, setup_of(channel_with_post, {"bodies.post.circle.center=[1.2, 0.4]"})));
  EXPECT_LT(after.last().divergence, 1e-5);
  EXPECT_NEAR(after.last().boundaries[1].flow_rate, -after.last().boundaries[0].flow_rate, 1e-4);
  EXPECT_TRUE(after.run_to(0.1).last().converged);
}

/// `earlier` has two checkpoints of the small scene, with a stream that speeds up as u = t.
class InitialFromFile : public testing::Test {
 protected:
  static Scene read(const std::string& more) { return read_small(stream + more); }
  static std::string refused(const std::string& more) { return refusal(small_scene(more)); }
  static double speed_in(const Scene& scene) {
    return scene.setup.flow.initial.from.flow->velocity.x({3, 3});
  }
  static std::string from(const fs::path& path) {
    return fmt::format("initial: {{from: '{}'}}\n", path.string());
  }

  static constexpr const char* stream =
      "boundaries: {left: periodic, right: periodic, top: slip, bottom: slip}\nforcing: {x: 1}\n";

  FinishedRun earlier{small_scene(stream), {"output.checkpoint.every=0.5"}, {.threads = 1}};
  fs::path folder = earlier.folder.path();
  std::vector<fs::path> checkpoints = checkpoints_in(folder);
};

TEST_F(InitialFromFile, TakesTheNewestWholeCheckpointOrTheOneNamed) {
  ASSERT_EQ(checkpoints.size(), 2);
  const double older = Checkpoint(*find_checkpoint(checkpoints[1], {})).time();
  EXPECT_NEAR(speed_in(read(from(folder))), 1, 1e-5);
  EXPECT_NEAR(speed_in(read(from(checkpoints[1]))), older, 1e-5);

  fs::resize_file(checkpoints[0], 2000);
  const Scene scene = read(from(folder));
  EXPECT_NEAR(speed_in(scene), older, 1e-5);
  EXPECT_THAT(scene.warnings,
              ElementsAre(AllOf(StartsWith("s.yaml:6:17: "), HasSubstr(checkpoints[0].string()))));

  fs::resize_file(checkpoints[1], 0);
  EXPECT_THAT(refused(from(folder)), HasSubstr("is not a whole checkpoint"));
}

TEST_F(InitialFromFile, RefusesWhatHoldsNoFlowForThisDomain) {
  EXPECT_THAT(refused(from(folder / "none")),
              AllOf(StartsWith("s.yaml:4:17: initial.from "), HasSubstr("no such file")));
  EXPECT_THAT(refused(from(folder / "checkpoints" / "..." / "")), HasSubstr("no such file"));
  fs::create_directory(folder / "empty");
  EXPECT_THAT(refused(from(folder / "empty")), HasSubstr("holds no checkpoint"));
  EXPECT_THAT(refused(from(folder / "history.csv")), HasSubstr("does not begin as a checkpoint"));
  EXPECT_THAT(refused("initial: {from: [a]}"),
              StartsWith("s.yaml:4:11: initial.from must be text"));
  EXPECT_THAT(refused("initial: {from: ''}"), HasSubstr("one line"));
  EXPECT_THAT(refusal(small_scene(from(folder)), {"domain.x=[4, 8]"}), HasSubstr("covers no cell"));

  ArchiveEntries entries = read_checkpoint(checkpoints[0]);
  entries.at("simulation/flow/u") = entries.at("simulation/flow/p");
  write_text(folder / "odd.h5", encode_checkpoint(entries));
  EXPECT_THAT(refused(from(folder / "odd.h5")), HasSubstr("holds no flow"));
}

TEST_F(InitialFromFile, WarnsOfFluidThatStartsAtRestUnasked) {
  EXPECT_THAT(read_small(from(folder), {"domain.x=[1, 3]"}).warnings, ElementsAre());
  EXPECT_THAT(read_small(from(folder), {"domain.x=[1, 5]"}).warnings,
              ElementsAre(HasSubstr("starts at rest")));
  EXPECT_THAT(read_small(from(folder), {"domain.x=[1, 5]", "initial.u=0"}).warnings, ElementsAre());
}

TEST_F(InitialFromFile, KeepsACopyThatDoesNotGrowAlongAChainOfRuns) {
  const FinishedRun second(small_scene(stream + from(folder)),
                           {"events=[{t: 0.5, set: {domain.cells: [20, 40]}}]"}, {.threads = 1});
  ASSERT_EQ(second.scene.inputs.size(), 1);
  EXPECT_EQ(second.scene.inputs[0].name, "inputs/initial.h5");
  EXPECT_THAT(second.scene.yaml, HasSubstr("inputs/initial.h5"));

  const Scene third = read(from(second.folder.path()));
  EXPECT_NEAR(speed_in(third), 2, 1e-5);
  EXPECT_EQ(third.inputs.at(0).source.bytes->size(), second.scene.inputs[0].source.bytes->size());

  // A checkpoint needs neither the first run nor the copy.
  fs::remove_all(folder / "checkpoints");
  const Scene held = Checkpoint(*find_checkpoint(second.folder.path(), {})).scene();
  EXPECT_EQ(held.setup.flow.initial, second.scene.setup.flow.initial);
  EXPECT_EQ(held.yaml, second.scene.yaml);
}

TEST_F(InitialFromFile, IsReadOnceByAnEditorAndRenamedInASaveElsewhere) {
  const Scene scene = parse_scene(small_scene("initial: {from: .}"), folder / "next.yaml");
  fs::remove_all(folder / "checkpoints");
  SceneEditor editor(scene);
  editor.restart();
  EXPECT_TRUE(editor.library().is_current());
  EXPECT_THAT(editor.scene_text(fs::canonical(folder) / "below"), HasSubstr("from: \"../.\""));
}

}  // namespace
}  // namespace eddyline
