// A running scene whose parameters take other values. That is what an event's `set` does, but it
// takes microseconds where only controls depend on them, since nothing else is read again.
#pragma once

#include <memory>
#include <string>

#include "scene/stage.hpp"

namespace eddyline {

/// It never changes, and a copy is cheap.
class Tuning {
 public:
  explicit Tuning(SceneStage stage);

  [[nodiscard]] const std::shared_ptr<const Setup>& setup() const { return setup_; }
  [[nodiscard]] const Parameters& parameters() const { return values_; }

  /// Throws InputError if the name is not known, or the value not finite.
  static void check(const std::string& name, double value, const Parameters& known);
  /// Throws InputError if that does, or the scene does not allow a value.
  [[nodiscard]] Tuning with(const Parameters& given) const;
  /// Folds an item of `events` in, and sets `event` to it. Throws InputError.
  [[nodiscard]] Tuning after(const Node& item, Event& event) const;

 private:
  [[nodiscard]] SceneStage stage() const;
  /// Returns false if the whole scene has to be read again, be it only to tell of a fault.
  bool rebind(const Parameters& given);
  void reread_scales(Setup& setup);

  std::shared_ptr<const SceneStage> read_;  // as it was last read whole
  Parameters given_;                        // since then
  Parameters values_;
  Reference defaults_;
  std::shared_ptr<const Setup> setup_;
};

}  // namespace eddyline
