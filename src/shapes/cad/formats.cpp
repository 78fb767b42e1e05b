#include "shapes/cad/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "expression/spelling.hpp"

namespace eddyline {
namespace {

constexpr std::string_view for_drawing = "save the drawing as DXF";
constexpr std::string_view for_solid = "export the solid as STL, or a sketch or a section as DXF";
constexpr std::string_view for_mesh = "export the mesh as STL";
constexpr std::string_view for_artwork = "export the outline as SVG or DXF";
constexpr std::string_view for_picture = "save the picture as PNG";
constexpr std::string_view for_archive = "unpack the file";

bool is_dwg(std::string_view bytes) {
  return bytes.starts_with("AC10") && bytes.size() > 6 && bytes[6] == '\0';
}

/// Its lines are punched cards, with their section and number from column 73 on.
bool is_iges(std::string_view bytes) {
  const std::string_view label = bytes.substr(std::min<std::size_t>(72, bytes.size()), 8);
  return label == "S      1" || label == "S0000001";
}

/// Its vertices might pass for a list of points.
bool is_obj(std::string_view bytes) {
  const auto has = [&](std::string_view text) {
    return bytes.find(text) != std::string_view::npos;
  };
  return has("\nv ") && (has("\nf ") || has("\nl ")) && !has({"\0", 1});
}

struct Format {
  std::string_view name;
  std::string_view extensions;  ///< Each followed by a space.
  std::string_view cure;
  std::string_view signature;  ///< With which every file starts.
  bool (*matches)(std::string_view bytes) = nullptr;
};

constexpr auto formats = std::to_array<Format>({
    {"DWG", ".dwg ", for_drawing, "", is_dwg},
    {"DWF", ".dwf .dwfx ", for_drawing, "(DWF V"},
    {"DGN", ".dgn ", for_drawing},
    {"STEP", ".step .stp ", for_solid, "ISO-10303-21;"},
    {"IGES", ".iges .igs ", for_solid, "", is_iges},
    {"Parasolid", ".x_t .x_b ", for_solid, "**ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    {"ACIS", ".sat .sab ", for_solid},
    {"BREP", ".brep ", for_solid, "DBRep_DrawableShape"},
    {"SolidWorks", ".sldprt .sldasm .slddrw ", for_solid},
    {"Inventor", ".ipt .iam .idw ", for_solid},
    {"CATIA", ".catpart .catproduct .catdrawing ", for_solid},
    {"NX and Creo", ".prt ", for_solid},
    {"Fusion", ".f3d .f3z ", for_solid},
    {"FreeCAD", ".fcstd ", for_solid},
    {"OpenSCAD", ".scad ", for_solid},
    {"Rhino", ".3dm ", for_solid, "3D Geometry File Format"},
    {"SketchUp", ".skp ", for_solid},
    {"OBJ", ".obj ", for_mesh, "", is_obj},
    {"3MF", ".3mf ", for_mesh},
    {"AMF", ".amf ", for_mesh},
    {"PLY", ".ply ", for_mesh, "ply\nformat "},
    {"OFF", ".off ", for_mesh},
    {"glTF", ".gltf .glb ", for_mesh, "glTF\x02"},
    {"FBX", ".fbx ", for_mesh, "Kaydara FBX"},
    {"COLLADA", ".dae ", for_mesh},
    {"3DS", ".3ds ", for_mesh},
    {"VRML", ".wrl ", for_mesh, "#VRML V"},
    {"Blender", ".blend ", for_mesh, "BLENDER-v"},
    {"Illustrator", ".ai ", for_artwork},
    {"PDF", ".pdf ", for_artwork, "%PDF-"},
    {"PostScript", ".eps .ps ", for_artwork, "%!PS"},
    {"CorelDRAW", ".cdr ", for_artwork},
    {"EMF and WMF", ".emf .wmf ", for_artwork},
    {"JPEG", ".jpg .jpeg ", for_picture, "\xff\xd8\xff"},
    {"GIF", ".gif ", for_picture, "GIF89a"},
    {"BMP", ".bmp ", for_picture},
    {"TIFF", ".tif .tiff ", for_picture},
    {"WebP", ".webp ", for_picture},
    {"HEIF", ".heic .avif ", for_picture},
    {"Spreadsheet", ".xlsx .xls .ods ", "save the points as CSV"},
    {"ZIP", ".zip ", for_archive},
    {"gzip", ".gz ", for_archive},
});

template <class Test>
std::optional<std::string> refusal_for(const Test& test) {
  const auto* format = std::ranges::find_if(formats, test);
  if (format == formats.end()) return std::nullopt;
  return fmt::format("{} files are not read; {}", format->name, format->cure);
}

}  // namespace

std::optional<std::string> unread_format_by_content(std::string_view bytes) {
  return refusal_for([&](const Format& format) {
    if (format.matches != nullptr) return format.matches(bytes);
    return !format.signature.empty() && bytes.starts_with(format.signature);
  });
}

std::optional<std::string> unread_format_by_name(std::string_view file_name) {
  const std::size_t dot = file_name.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::string extension = lower_case(file_name.substr(dot)) + ' ';
  return refusal_for([&](const Format& format) {
    return format.extensions.find(extension) != std::string_view::npos;
  });
}

}  // namespace eddyline
