// Memory that is handed to other libraries, or taken from them. It belongs to no back end.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "compute/memory.hpp"

namespace eddyline {

/// The number of a GPU, or none for the host.
using Gpu = std::optional<int>;

/// It is aligned for any library, and holds anything. Throws ResourceError.
std::shared_ptr<void> allocate_on(Gpu gpu, std::size_t bytes);

/// Within that GPU, or between it and the host. It follows the work of CUDA's default stream, and
/// is done when this returns.
void copy_rows_now(Gpu gpu, const RowCopy& copy);

/// Waits for all work on it, whoever has queued that.
void wait_for_all_streams(Gpu gpu);

/// Makes it this thread's own until the result is destroyed, since other libraries may have chosen
/// another.
[[nodiscard]] std::shared_ptr<void> select_gpu(Gpu gpu);

}  // namespace eddyline
