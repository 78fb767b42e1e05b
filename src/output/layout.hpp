// Where each output lies within a results folder.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "output/manifest.hpp"
#include "setup/setup.hpp"

namespace eddyline::layout {

inline constexpr std::string_view scene = "scene.yaml";
inline constexpr std::string_view summary = "summary.json";
inline constexpr std::string_view forces = "forces.csv";
inline constexpr std::string_view probes = "probes.csv";
inline constexpr std::string_view history = "history.csv";
inline constexpr std::string_view quantities = "quantities.csv";
inline constexpr std::string_view scalars = "scalars.csv";  ///< Only with scalars, as is the next.
inline constexpr std::string_view rates = "rates.csv";
inline constexpr std::string_view field_series = "fields/fields.pvd";
inline constexpr std::string_view manifest = ".eddyline";
inline constexpr std::string_view lock = ".eddyline.lock";
/// The report takes the first of these that is not a file of the user's.
inline constexpr std::array<std::string_view, 2> reports{"report.html", "eddyline-report.html"};

// These throw SetupError for a name that is not fit for a file.
std::filesystem::path profile(const Line& line);
std::filesystem::path mean_profile(const Line& line);
std::filesystem::path surface(const std::string& body);
/// Its PNG files, or the pieces of its video.
NumberedFiles frames(const FrameSequence& sequence);
std::filesystem::path video(const VideoSetup& video);

/// What holds a video until it is finished. Each piece has the number of its first frame.
NumberedFiles video_pieces(const VideoSetup& video);
NumberedFiles fields(FieldFormat format = FieldFormat::npz);
std::filesystem::path mean_fields(FieldFormat format);

NumberedFiles checkpoints();

/// The lines, surfaces and mean fields, which a run writes as it ends.
std::vector<std::filesystem::path> closing_files(const Setup& setup);
/// Everything that a run of `setup` may write.
Manifest outputs_of(const Setup& setup);

}  // namespace eddyline::layout
