// What a run found: as plain data, as summary.json, and as that file reads back.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compute/devices.hpp"
#include "setup/derived/result_units.hpp"
#include "setup/setup.hpp"
#include "statistics/statistics.hpp"

namespace eddyline {

enum class RunStatus : std::uint8_t { finished, steady, settled, interrupted, diverged, failed };

constexpr bool is_success(RunStatus status) {
  return status == RunStatus::finished || status == RunStatus::steady ||
         status == RunStatus::settled;
}

struct LoadStatistics {
  Statistics x;
  Statistics y;
  Statistics moment;
};

struct BodySummary {
  std::string name;
  double area = 0;
  std::optional<double> strouhal;
  std::optional<LoadStatistics> loads;         ///< None before the first step.
  std::optional<LoadStatistics> coefficients;  ///< Nor without a reference velocity.
  std::optional<Statistics> power;
  /// By its motion and its mount; `moment` is the angle, in degrees.
  std::optional<LoadStatistics> displacement;
  bool moves = false;
};

struct NamedStatistics {
  std::string name;
  Statistics statistics;
  bool is_periodic = false;  ///< Of a place: what enters there leaves at the other side.
};

struct ProbeSummary {
  std::string name;
  Statistics u;
  Statistics v;
  Statistics pressure;
  Statistics vorticity;
  std::vector<NamedStatistics> scalars;
};

struct ScalarSummary {
  std::string name;
  Statistics total;
  std::vector<NamedStatistics> rates;  ///< Through each side and body; 0 before the first step.
  double spread = 0;                   ///< The widest that its values have been apart.
  bool is_heat = false;

  [[nodiscard]] UnitKind measure() const {
    return is_heat ? UnitKind::temperature : UnitKind::none;
  }
};

struct BoundarySummary {
  std::string name;
  Statistics flow_rate;
  Statistics pressure;
};

struct FluidSummary {
  double area = 0;
  Statistics u;
  Statistics v;
  Statistics max_speed;
  /// What passes through the domain. It is given only for a duct, as is the next.
  std::optional<Statistics> flow_rate;
  std::optional<Statistics> pressure_drop;  ///< From where fluid enters to where it leaves.
};

/// What a quantity that is derived from others is called.
struct QuantityName {
  std::vector<std::string> keys;  ///< In the summary. The first is its section.
  std::string subject;            ///< For a table, such as "fin",
  std::string label;              ///< and "Nusselt number".
  UnitKind measure = UnitKind::none;

  /// The keys with dots between them.
  [[nodiscard]] std::string path() const;
};

struct DerivedSummary {
  QuantityName name;
  std::optional<Statistics> statistics;  ///< None if it had no value somewhere in the window.
};

/// The part of a summary that comes from the flow.
struct Findings {
  std::int64_t steps = 0;
  double time = 0;
  double max_divergence = 0;
  Window window;
  double stream_angle = 0;
  double pressure_scale = 0;             ///< Of the differences that the flow makes, for printing.
  std::size_t periods = 0;               ///< In it, if it was chosen to hold whole ones.
  std::optional<std::string> shortfall;  ///< Why the run could not choose it.
  std::vector<BodySummary> bodies;
  std::vector<ProbeSummary> probes;
  std::vector<BoundarySummary> boundaries;
  FluidSummary fluid;
  std::vector<ScalarSummary> scalars;
  std::vector<DerivedSummary> derived;
  ResultUnits units;

  /// Those of a section of the summary that are known.
  [[nodiscard]] std::vector<DerivedSummary> derived_in(std::string_view section) const;

  /// Those of them that are of one body.
  [[nodiscard]] std::vector<DerivedSummary> derived_of(const BodySummary& body) const;

  /// Of the scalar with this number at a probe. After those that are carried comes the eddy
  /// viscosity, which has no summary of its own.
  [[nodiscard]] UnitKind measure_at_probe(std::size_t scalar) const {
    return scalar < scalars.size() ? scalars[scalar].measure() : UnitKind::viscosity;
  }
  [[nodiscard]] double spread_at_probe(std::size_t scalar) const {
    return scalar < scalars.size() ? scalars[scalar].spread : 0;
  }

  [[nodiscard]] bool has_coefficients() const {
    return std::ranges::any_of(bodies,
                               [](const auto& body) { return body.coefficients.has_value(); });
  }
};

struct Summary {
  RunStatus status = RunStatus::finished;
  std::string message;  ///< Why the run diverged or failed.
  BackendKind backend = BackendKind::cpu;
  std::string device;
  double wall_seconds = 0;
  double stepping_seconds = 0;
  std::int64_t search_steps = 0;  ///< Those that found its start, on all grids.
  std::vector<std::string> warnings;
  Findings findings;
};

/// Those of its rates that are not 0 throughout the window, nor of a periodic side.
std::vector<NamedStatistics> crossed_places(const ScalarSummary& scalar);

/// Eddyline's own, such as "0.2.0".
std::string_view version();

// The words that users type and read.
std::string_view name_of(RunStatus status);
std::string_view name_of(BackendKind backend);
std::string_view name_of(Precision precision);
std::optional<RunStatus> status_named(std::string_view name);

std::string to_json(const Setup& setup, const Summary& summary);

struct SavedSummary {
  RunStatus status = RunStatus::failed;
  std::string version;  ///< Of the Eddyline that wrote it.
  std::string message;
  std::vector<std::string> warnings;
  /// By their dotted paths, such as "bodies.wing.cd.mean" or "cells.0", in the file's order.
  std::vector<std::pair<std::string, std::optional<double>>> numbers;
  ResultUnits units;

  /// None if it is absent or null.
  [[nodiscard]] std::optional<double> number(std::string_view path) const;
  void set(const std::string& path, double value);
  [[nodiscard]] bool succeeded() const { return is_success(status); }
};

/// That of a results folder, or none if it has no whole one.
std::optional<SavedSummary> read_summary(const std::filesystem::path& folder);

/// The summary of a run that could not begin.
std::string summary_of_failure(const std::string& message);

}  // namespace eddyline
