// The names of files in a scene's document, and what they become when it is written elsewhere.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scene/read/bodies/shape_library.hpp"
#include "scene/yaml/node.hpp"

namespace eddyline {

/// In bodies, dye, tables, events and `initial` alike, in the order of the text.
std::vector<std::string> file_names_in(const Node& node);

/// How a scene in `folder` names a file: by a relative path, unless they share only the root.
std::string name_from(const std::filesystem::path& folder, const std::filesystem::path& file);

/// A part of a scene in the folder `from`, for one in `to`. Absolute paths stay.
Node relocated(Node node, const std::filesystem::path& from, const std::filesystem::path& to);

/// Gives each file that the library has read a name of its own in inputs/, and writes that into
/// the document. What `as_written` names in a folder inputs/ keeps its name, and no other file
/// takes that, so a run's scene can run into its own folder.
std::vector<InputCopy> gather_inputs(Node& document, const ShapeLibrary& library,
                                     const std::vector<std::string>& as_written);

/// Has a library read each file that a scene names, so that later changes to them do not count.
void hold_files_in(const Node& document, ShapeLibrary& library);

}  // namespace eddyline
