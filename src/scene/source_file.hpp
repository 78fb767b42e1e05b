// A file that a scene names, as it was when it was read.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace eddyline {

/// Within a results folder.
inline constexpr std::string_view inputs_folder = "inputs";

struct SourceFile {
  std::filesystem::path path;                ///< Absolute. A bundled file has none.
  std::shared_ptr<const std::string> bytes;  ///< Null if it could not be read.
  /// The bytes are only what the scene takes of a checkpoint, which its run may replace at any
  /// time.
  bool is_extract = false;
};

/// What a run keeps of it.
struct InputCopy {
  std::filesystem::path name;  ///< Such as inputs/wing.dat.
  SourceFile source;
};

}  // namespace eddyline
