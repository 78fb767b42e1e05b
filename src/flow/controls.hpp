// What the host tells the kernels for each step: the numbers of its stages, and the code of the
// set-up's controls. Kernels read both from memory, so one recorded graph serves any values.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "compute/posted.hpp"
#include "flow/stepping/stage.hpp"
#include "setup/controls.hpp"

namespace eddyline {

struct PostControls {
  CopyWords stages;
  CopyWords code;
  CopyWords more;

  EDDY_KERNEL void operator()(Index at) const {
    const int past = at.i - stages.count;
    if (past < 0) {
      stages(at);
    } else if (past < code.count) {
      code({past, 0});
    } else {
      more({past - code.count, 0});
    }
  }
};

template <class Backend, class Real>
class Controls {
 public:
  /// The set-up must outlive them.
  Controls(Backend& backend, const FlowSetup& setup)
      : backend_(&backend), stages_(backend), code_(backend) {
    for (const Expression* expression : control_expressions(setup)) {
      starts_[expression] = size_;
      size_ += expression->program().size;
    }
    write(Stages<Real>{});
    write_code();
  }

  /// In the back end's memory, as is a program. The expression must be one of
  /// control_expressions().
  [[nodiscard]] const Stage<Real>* stage(int number) const {
    return stages_.list().data() + number;
  }
  [[nodiscard]] Program program(const Expression& expression) const {
    return {code_.list().data() + starts_.at(&expression), expression.program().size};
  }

  // No post may be queued while these two write.
  void write(const Stages<Real>& stages) { stages_.write(stages); }
  void write_code() {
    all_code_.resize(size_);
    for (const auto& [expression, start] : starts_)
      std::ranges::copy(expression->code(), all_code_.begin() + start);
    code_.write(all_code_);
  }

  /// Queues the copy of what was last written, and any `more` in the same launch.
  void post(CopyWords more = {}) {
    const PostControls all{stages_.copy(), code_.copy(), more};
    backend_->for_each(row_of(all.stages.count + all.code.count + more.count), all);
  }

 private:
  Backend* backend_;
  std::map<const Expression*, int> starts_;
  int size_ = 0;
  std::vector<Instruction> all_code_;
  Posted<Stage<Real>, Backend> stages_;
  Posted<Instruction, Backend> code_;
};

}  // namespace eddyline
