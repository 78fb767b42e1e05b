// What a person can do to a scene while it runs.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "geometry/body.hpp"
#include "simulation/dye_setup.hpp"

namespace eddyline {

/// The same as `--set KEY=VALUE`, for each in turn and as one event.
struct SetKeys {
  struct Assignment {
    std::string key;
    std::string value;  ///< YAML; "null" removes the key.
  };

  std::vector<Assignment> assignments;
};

struct AddBody {
  Body body;
};

/// Gives the body of the same name this shape, pivot and angle.
struct ReshapeBody {
  Body body;
};

struct RemoveBody {
  std::string name;
};

struct MoveBody {
  std::string name;
  Point to;             ///< Of its pivot.
  double angle = 0;     ///< In radians, as in Body.
  double duration = 0;  ///< In simulated time.
};

/// Adds the probe, or moves it if there is one of that name. With no place, removes it.
struct PlaceProbe {
  std::string name;
  std::optional<Point> at;
};

struct StirFluid {
  Point at;
  double radius = 0;
  std::optional<Point> velocity;
  std::optional<Color> color;
  double duration = 0;  ///< In simulated time.
};

using Edit =
    std::variant<SetKeys, AddBody, ReshapeBody, RemoveBody, MoveBody, PlaceProbe, StirFluid>;

}  // namespace eddyline
