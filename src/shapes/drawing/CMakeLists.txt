find_package(pugixml CONFIG REQUIRED)

target_sources(eddyline_shapes PRIVATE
  svg.cpp svg_clips.cpp svg_clones.cpp svg_css.cpp svg_document.cpp svg_elements.cpp svg_page.cpp
  svg_rendering.cpp svg_repairs.cpp svg_warnings.cpp)
target_link_libraries(eddyline_shapes PRIVATE pugixml::pugixml)

add_subdirectory(renderer)
add_dependencies(eddyline_shapes eddyline-svg)
