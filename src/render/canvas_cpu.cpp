// Compiles the renderer's kernels for the CPU.
#include "compute/cpu.hpp"
#include "render/canvas_on.hpp"

namespace eddyline {

template std::unique_ptr<Canvas> make_canvas(const SnapshotOn<Cpu, float>&, const Subject&);
template std::unique_ptr<Canvas> make_canvas(const SnapshotOn<Cpu, double>&, const Subject&);

}  // namespace eddyline
