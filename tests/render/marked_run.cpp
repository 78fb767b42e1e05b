#include "render/marked_run.hpp"

#include "support/known_flows.hpp"
#include "support/trial.hpp"

namespace eddyline {

std::unique_ptr<Simulation> marked_run(BackendKind backend) {
  Trial trial(setup_of(channel_with_post,
                       {"dye=[{circle: {center: [0.4, 0.55], radius: 0.1}, color: orange}]",
                        "solver={precision: double, dye: {refine: 3}}", "time.step=0.005"}),
              {.backend = backend, .threads = 1});
  trial.simulation->set_tracers(TracerSetup{.count = 500});
  return std::move(trial.run_to(0.4).simulation);
}

}  // namespace eddyline
