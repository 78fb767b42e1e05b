// Pictures from saved fields, against those that the run drew itself.
#include "run/redraw/redraw.hpp"

#include <gmock/gmock.h>

#include "run/finished_run.hpp"
#include "support/lively_scene.hpp"

namespace eddyline {

/// The bytes of a file below tests/run/fields/samples-1. The build defines it.
std::string_view field_sample(std::string_view file_name);

namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using Overrides = std::vector<std::string>;

constexpr const char* l_in_a_stream = R"(
domain: {x: [0, 9], y: [-4, 2], cells: [45, 30]}
fluid: {reynolds: 20}
boundaries: {left: {type: inflow, u: 1}, right: outflow, top: slip, bottom: slip}
bodies:
  - {name: L, polygon: {points: [[3, -2], [5, -2], [5, -1.2], [3.8, -1.2], [3.8, 0.5], [3, 0.5]]}}
initial: {u: 1}
time: {end: 1}
output:
  fields: {every: 0.25}
  frames: {every: 0.25, width: 180}
)";

constexpr const char* stretched =
    "domain={x: [0, 9], y: [-4, 2], cell_size: 0.2, refine: {x: [2.5, 5.5], y: [-2.5, 1]}}";

/// A run, with its scene.yaml.
struct Results : FinishedRun {
  Results(const Overrides& overrides, const Placement& placement,
          const std::string& yaml = l_in_a_stream)
      : FinishedRun(yaml, overrides, placement) {
    write_text(folder / layout::scene, scene.yaml);
  }

  [[nodiscard]] Image frame(const std::string& name) const {
    return read_png(folder / "frames" / name);
  }
};

class Drawing : RedrawObserver {
 public:
  Drawing(const fs::path& results, RedrawRequest request, const Placement& placement) {
    request.folder = results;
    plan = plan_redraw(request);
    warnings = plan.warnings;
    Redraw redraw(plan, placement);
    const auto claimed = ResultsFolder::claim(folder.path(), false, redraw.outputs(), {});
    redraw.execute(folder.path(), *this);
  }

  [[nodiscard]] Image frame(const std::string& name) const {
    return read_png(folder / "frames" / name);
  }
  [[nodiscard]] std::size_t count() const { return files_below(folder / "frames").size(); }

  RedrawPlan plan;
  ScratchFolder folder;
  std::vector<std::string> warnings;

 private:
  void advanced(std::size_t /*files*/, double /*time*/) override {}
  void warned(const std::string& warning) override { warnings.push_back(warning); }
  [[nodiscard]] bool wants_stop() const override { return false; }
};

/// The mean difference of a channel, in levels.
double difference(const Image& a, const Image& b) {
  if (a.size != b.size) return HUGE_VAL;
  double sum = 0;
  for (std::size_t n = 0; n < a.pixels.size(); ++n) {
    const Rgba one = a.pixels[n];
    const Rgba other = b.pixels[n];
    sum += std::abs(one.r - other.r) + std::abs(one.g - other.g) + std::abs(one.b - other.b);
  }
  return sum / 3 / static_cast<double>(a.pixels.size());
}

class Redrawn : public OnEachBackend {
 protected:
  static Results run(const Overrides& overrides) { return {overrides, placement()}; }
  static Drawing draw(const Results& results, const RedrawRequest& request = {}) {
    return {results.folder.path(), request, placement()};
  }
  static std::string refusal(const Results& results, const RedrawRequest& request) {
    try {
      draw(results, request);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }

  static void expect_same_frames(const Overrides& overrides, std::size_t count) {
    const Results results = run(overrides);
    const Drawing drawing = draw(results);
    const std::set<std::string> names = files_below(results.folder / "frames");
    EXPECT_EQ(names.size(), count);
    ASSERT_EQ(files_below(drawing.folder / "frames"), names);
    for (const std::string& name : names) {
      EXPECT_EQ(difference(drawing.frame(name), results.frame(name)), 0) << name;
    }
    EXPECT_THAT(drawing.warnings, IsEmpty());
  }
};
ON_EACH_BACKEND(Redrawn);

TEST_P(Redrawn, EqualsTheRunsOwnFramesInEachFormat) {
  const std::string frames =
      "output.frames=[{name: a, every: 0.25, width: 120, overlays: [time, colorbar, contours]}, "
      "{name: b, every: 0.5, from: 0.25, width: 90, field: pressure}, "
      "{name: c, every: 1, width: 90, field: speed, region: {x: [2, 6]}}]";
  expect_same_frames({frames}, 9);
  expect_same_frames({frames, "output.fields.format=vtk", stretched}, 9);
  expect_same_frames({frames, "output.fields.format=hdf5", "solver.precision=double"}, 9);
  expect_same_frames({frames, "output.fields.variables=[u, v, p, vorticity]"}, 9);
}

TEST_P(Redrawn, FollowsEventsThatChangeTheBodiesAndTheGrid) {
  // The second is due within the last step before a frame, which therefore does not show it.
  expect_same_frames({"time.step=0.05",
                      "events=[{t: 0.25, add: {name: rod, circle: {center: [7, 0], radius: 0.6}}}, "
                      "{t: 0.48, remove: L}, {t: 0.6, set: {domain.cells: [30, 24]}}, "
                      "{t: 0.8, drag: {body: rod, to: [6, -1]}, until: 0.8}]"},
                     5);
  expect_same_frames({"output={fields: {}, frames: {width: 90}}", "events=[{t: 1, remove: L}]"}, 1);
}

TEST_P(Redrawn, HasADraggedBodyWhereTheRunHadIt) {
  const Results results = run({"events=[{t: 0.1, until: 0.9, drag: {body: L, to: [5.5, 0]}}]",
                               "output.frames.range=[-9, 9]"});
  const Drawing drawing = draw(results);
  const double moved = difference(results.frame("000001.png"), results.frame("000002.png"));
  EXPECT_LT(difference(drawing.frame("000002.png"), results.frame("000002.png")), moved / 5);
  EXPECT_EQ(difference(drawing.frame("000004.png"), results.frame("000004.png")), 0);
}

TEST_P(Redrawn, ShowsScalarsAndHasMovingBodiesWhereTheRunHadThem) {
  for (const char* format : {"output.fields.format=vtk", "output.fields.format=hdf5"}) {
    const Results results({format}, placement(), lively_scene);
    const Drawing drawing = draw(results);
    for (const char* name : {"000000.png", "000003.png", "000006.png"}) {
      EXPECT_EQ(difference(drawing.frame(name), results.frame(name)), 0) << name;
    }
  }
}

TEST_P(Redrawn, EndsWithTheMomentAtWhichTheFlowWasSteady) {
  expect_same_frames({"time={end: 100, until: steady, tolerance: 0.05}", "output.fields.every=25",
                      "output.frames.every=50"},
                     2);
}

TEST_P(Redrawn, ShowsTheBodyWhereItBelongsOnCoarsenedGrids) {
  for (const char* domain : {"domain.cells=[45, 30]", stretched}) {
    for (const char* format : {"npz", "vtk", "hdf5"}) {
      const Results results =
          run({domain, "time.end=0.25",
               fmt::format("output.fields={{format: {}, coarsen: 2, variables: [u, v]}}", format)});
      const Image image = draw(results, {.field = "u"}).frame("000000.png");
      const auto at = [&](double x, double y) {
        return image.at({static_cast<int>(20 * x), static_cast<int>(20 * (2 - y))});
      };
      const Rgba body = results.frame("000001.png").at({68, 60});
      EXPECT_EQ(at(3.4, 0.2), body) << format;
      EXPECT_EQ(at(4.7, -1.6), body) << format;
      EXPECT_NE(at(4.7, 0.2), body) << format;
      EXPECT_NE(at(9 - 3.4, 0.2), body) << format;
      EXPECT_NE(at(3.4, -2.2), body) << format;
    }
  }
}

TEST_P(Redrawn, DerivesTheVorticityAndTheLinesFromTheVelocity) {
  const char* vortices = R"(
domain: {x: [0, 2*pi], y: [0, 2*pi], cells: [48, 40]}
fluid: {viscosity: 0.01}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: sin(x + 1)*cos(y), v: -cos(x + 1)*sin(y)}
solver: {advection: blended}
time: {end: 0.1}
output:
  fields: {variables: [u, v]}
  frames:
    - {name: spin, width: 120, range: [-2, 2]}
    - {name: psi, width: 120, field: stream_function}
    - {name: arrows, width: 120, field: speed, overlays: [arrows]}
)";
  const Results results({}, placement(), vortices);
  const Drawing drawing = draw(results);
  const auto off = [&](const std::string& name) {
    return difference(drawing.frame(name + "/000000.png"), results.frame(name + "/000000.png"));
  };
  EXPECT_LT(off("spin"), 0.01);  // it is the same sum, but for rounding
  // Averaging twice loses h²/4 of the velocity, which is under a level in 200.
  EXPECT_LT(off("psi"), 1);
  EXPECT_LT(off("arrows"), 1);
}

TEST_P(Redrawn, DrawsDyeIfItWasSaved) {
  expect_same_frames({"dye=[{circle: {center: [1.5, 0], radius: 0.8}, color: '#ff8000'}]",
                      "output.frames.field=dye", "output.fields.variables=[dye]"},
                     5);
}

TEST_P(Redrawn, OpensTheFirstVersionOfEachFormat) {
  const std::string yaml(field_sample("scene.yaml"));
  const std::string frames =
      "output.frames=[{name: last, width: 90, range: [-3, 3], overlays: [dye]}, "
      "{name: mean, width: 90, field: pressure, mean: true}]";
  for (const auto& [format, extension] :
       {std::pair{"npz", ".npz"}, {"vtk", ".vtr"}, {"hdf5", ".h5"}}) {
    const ScratchFolder old;
    const Overrides formats{fmt::format("output.fields.format={}", format),
                            fmt::format("output.mean_fields.format={}", format)};
    write_text(old / layout::scene, parse_scene(yaml, "old.yaml", formats).yaml);
    for (fs::path file : {"fields/000002", "mean_fields"}) {
      file += extension;
      write_text(old / file, field_sample(file.filename().string()));
    }
    const Drawing drawing(old.path(), {.overrides = {frames}}, placement());
    for (const std::string name : {"last", "mean"}) {
      write_text(old / "then.png", field_sample(name + ".png"));
      EXPECT_LT(difference(drawing.frame(name + "/000000.png"), read_png(old / "then.png")), 0.1)
          << format << name;
    }
  }
}

TEST_P(Redrawn, PicksAmongTheSavedFields) {
  const Results results = run({"output.frames={width: 90, range: [-9, 9]}"});
  const Drawing all = draw(results);
  EXPECT_EQ(all.count(), 5);
  EXPECT_EQ(draw(results, {.every = "0.01"}).count(), 5);
  EXPECT_EQ(draw(results, {.from = "0.3"}).count(), 3);

  const Drawing some = draw(results, {.every = "0.5", .from = "0.25"});
  ASSERT_EQ(some.count(), 2);
  EXPECT_EQ(difference(some.frame("000001.png"), all.frame("000003.png")), 0);
  EXPECT_THAT(draw(results, {.every = "0.4"}).warnings, ElementsAre(HasSubstr("unevenly")));
  EXPECT_THAT(refusal(results, {.from = "1.5"}), HasSubstr("the last saved field is of t = 1"));
}

TEST_P(Redrawn, AveragesTheSavedFieldsUnlessTheMeanWasSaved) {
  const char* speeding_up = R"(
domain: {x: [0, 2], y: [0, 1], cells: [8, 4]}
fluid: {viscosity: 0.01}
boundaries: {left: periodic, right: periodic, bottom: slip, top: slip}
forcing: {x: 1}
time: {end: 1}
output:
  fields: {every: 0.25}
  frames: {every: 0.25, field: u, range: [0, 1.1], width: 32}
)";
  // With u = t, the mean from a to 1 is the flow of (a + 1)/2.
  const Results results({}, placement(), speeding_up);
  const Drawing late = draw(results, {.mean = true});
  ASSERT_EQ(late.count(), 1);
  EXPECT_EQ(difference(late.frame("000000.png"), results.frame("000003.png")), 0);
  const Drawing whole = draw(results, {.overrides = {"statistics.from=0"}, .mean = true});
  EXPECT_EQ(difference(whole.frame("000000.png"), results.frame("000002.png")), 0);
  EXPECT_THAT(draw(results, {.overrides = {"statistics.from=0.9"}, .mean = true}).warnings,
              ElementsAre(HasSubstr("just the flow at t = 1")));

  expect_same_frames({"output={mean_fields: {format: hdf5}, frames: {mean: true, width: 90}}"}, 1);
  expect_same_frames({"output.mean_fields={}", "output.frames={mean: true, width: 90}"}, 1);
}

TEST_P(Redrawn, RefusesWhatIsTypedAndPassesOverWhatStandsInTheScene) {
  const Results results =
      run({"time.end=0.25", "output.fields.variables=[p]",
           "output.frames=[{name: spin}, {name: push, field: pressure, overlays: [tracers]}]"});
  const Drawing drawing = draw(results, {.width = "64"});
  EXPECT_THAT(files_below(drawing.folder / "frames"),
              ElementsAre("push/000000.png", "push/000001.png"));
  EXPECT_THAT(drawing.warnings, ElementsAre(HasSubstr("leaving out the frames 'spin'"),
                                            HasSubstr("without tracers")));

  EXPECT_EQ(refusal(results, {.field = "speed"}),
            "--field speed: cannot be drawn, since u and v were not saved");
  EXPECT_THAT(refusal(results, {.field = "dye"}), HasSubstr("dye was not saved"));
  EXPECT_THAT(refusal(results, {.overrides = {"output.frames={}"}}),
              HasSubstr("neither vorticity"));
  EXPECT_THAT(refusal(results, {.overrides = {"output.frames.push.overlays=[tracers]"}}),
              AllOf(StartsWith("--set output.frames"), HasSubstr("tracers cannot be drawn")));
  EXPECT_THAT(refusal(results, {.width = "3"}), StartsWith("--width 3: "));
  EXPECT_THAT(refusal(results, {.fps = "30"}), HasSubstr("no video"));
  EXPECT_THAT(refusal(results, {.overrides = {"bodies=[]"}}), HasSubstr("takes a new run"));
}

TEST_P(Redrawn, ForgetsTheRangeOfAnotherField) {
  const Results results = run({"time.end=0.25", "output.frames.range=[-9, 9]"});
  const auto picture = [&](const RedrawRequest& request) {
    return draw(results, request).plan.scene.setup.frames.at(0).picture;
  };
  EXPECT_FALSE(picture({.field = "speed"}).range);
  EXPECT_EQ(picture({.field = "speed"}).width, 180);
  EXPECT_EQ(picture({.field = "vorticity"}).range, (ValueRange{-9, 9}));
  EXPECT_EQ(picture({.overrides = {"output.frames.range=[0, 2]"}, .field = "speed"}).range,
            (ValueRange{0, 2}));
}

}  // namespace
}  // namespace eddyline
