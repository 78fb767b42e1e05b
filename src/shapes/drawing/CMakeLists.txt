find_package(pugixml CONFIG REQUIRED)

target_sources(eddyline_shapes PRIVATE
  svg.cpp svg_clones.cpp svg_elements.cpp svg_patch.cpp svg_path.cpp svg_stroke.cpp svg_style.cpp
  svg_values.cpp)
target_link_libraries(eddyline_shapes PRIVATE pugixml::pugixml)
