// A scene as it stands at one moment of a run: at the start, or after some of its events.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "scene/read/value.hpp"

namespace eddyline {

struct SceneStage {
  Node document;                       ///< Without `events`.
  std::shared_ptr<const Setup> setup;  ///< What the document means, given the stages before it.
  Scope::Parameters parameters;
  ParameterUses uses;
  SharedTables tables;
  /// The times and places in events are worked out with these.
  Scope::Parameters starting_parameters;
  Reference defaults;
  std::optional<double> body_length;
  std::vector<Warning> warnings;
  std::shared_ptr<ShapeLibrary> library;  ///< Shared with the stages that follow.
};

/// Reads a scene but for its events. Throws LocatedError.
SceneStage start_stage(const Node& root, std::shared_ptr<ShapeLibrary> library);

/// Brings the rest up to date with a document that has been changed. Throws LocatedError.
void reread(SceneStage& stage);

/// The stage's document, with the length and velocity of `wanted` written into it where it gives
/// none and the default would differ. It is to follow a stage that has the defaults `before`; with
/// none, it is to start a run.
Node with_reference(const SceneStage& stage, const Reference& wanted,
                    const std::optional<Reference>& before);

}  // namespace eddyline
