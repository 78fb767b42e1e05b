// The bodies that the flow moves, and how the two are coupled.
//
// A step is taken with a guess Δv at their change of velocity. What the equation of motion then
// leaves over is an impulse that they are owed,
//
//     debt += (fluid's force + load − k·x − c·v)·dt − m·Δv
//
// and H·debt is the velocity that they lack, H being the inverse of their mass and the fluid's
// added mass together. If that is small, the next step pays it. Otherwise the step is taken again
// with it, and H learns from the difference by the update of Broyden, Fletcher, Goldfarb and
// Shanno. So no momentum is lost, a step is seldom repeated, and a body may be far lighter than the
// fluid.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "flow/bodies/contacts.hpp"
#include "grid/grid.hpp"

namespace eddyline {

class Archive;

/// What carries over between steps. Each list has an entry for each free coordinate.
struct Coupling {
  std::vector<double> debt;
  std::vector<double> trend;     ///< The acceleration that is expected.
  std::vector<double> mobility;  ///< H, row after row, in axes that turn with the bodies.
  int lessons = 0;               ///< How often H has learnt.

  void archive(const Archive& to);
};

class Mounts {
 public:
  Mounts(const Movers& movers, double density, const Grid& grid);

  [[nodiscard]] bool empty() const { return free_.empty(); }
  /// That of bodies that have yet to move.
  [[nodiscard]] Coupling first_coupling() const;
  /// The most steps in unit time that their springs and loads ask for.
  [[nodiscard]] double step_rate(std::span<const BodyState> states) const;
  /// What their loads and their start can account for.
  [[nodiscard]] double known_speed() const;

  /// Guesses at a step. `ends` has the velocities of the coordinates that are not free. A drag
  /// carries a body's mount along, so only contacts go by `places`, which are the starts with their
  /// drags.
  void begin(const Coupling& coupling, std::span<const BodyState> starts,
             std::span<const BodyState> ends, std::span<const BodyState> places, double dt);
  /// Sets the free coordinates to where the guess has them, at a share of the step.
  void place(std::span<BodyState> states, double share) const;
  /// Takes the fluid's mean forces and moments in that step. Returns the coupling after it, or
  /// nothing if it must be taken again with a new guess.
  std::optional<Coupling> review(std::span<const Coordinates> forces, double flow_speed);

 private:
  using Vector = std::vector<double>;

  struct Freedom {
    int mover = 0;
    std::size_t coordinate = 0;
    const Spring* spring = nullptr;
    double mass = 0;
    double fluid_mass = 0;         // a rough value for the added mass
    double arm = 1;                // from its velocity to that of the body's wall
    bool turns_with_next = false;  // whether it is the x of a body whose y is free too
  };

  /// A contact as a limit:  row·Δv ≥ least. The row has entries only for its two bodies.
  struct Limit {
    std::vector<std::pair<std::size_t, double>> row;
    double least = 0;

    [[nodiscard]] double dot(const Vector& values) const;
  };

  struct Attempt {
    Vector change;
    Vector debt;
  };

  [[nodiscard]] Vector turned_with_bodies(Vector values, double sense) const;
  [[nodiscard]] Vector response_to(const Vector& impulse) const;
  [[nodiscard]] std::optional<Limit> limit_of(const Contact& contact,
                                              std::span<const BodyState> ends) const;
  /// Brings a change within the limits, and returns the impulse with which the contacts do that.
  Vector obey_limits(Vector& change) const;
  [[nodiscard]] Vector debt_after(std::span<const Coordinates> forces) const;
  void learn(const Attempt& earlier, const Attempt& later);
  [[nodiscard]] double wall_speed(const Vector& velocities) const;

  const Movers* movers_;
  Contacts contacts_;
  std::vector<Freedom> free_;
  std::vector<std::size_t> first_free_;  // of each mover, and one past the last

  // Of the step in hand.
  Coupling coupling_;
  std::vector<BodyState> starts_;
  double dt_ = 0;
  std::vector<Limit> limits_;
  Vector change_;
  std::optional<Attempt> last_attempt_;
  int attempts_ = 0;
};

}  // namespace eddyline
