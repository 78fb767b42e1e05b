# The program eddyline-svg. Conda has no pkg-config, so the libraries are found one by one.
find_path(CAIRO_INCLUDE_DIR cairo.h PATH_SUFFIXES cairo REQUIRED)
find_path(FONTCONFIG_INCLUDE_DIR fontconfig/fontconfig.h REQUIRED)

eddyline_sources(sources)
add_executable(eddyline-svg main.cpp ${sources} ../../raster/contours.cpp)
target_include_directories(eddyline-svg PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(eddyline-svg SYSTEM PRIVATE ${CAIRO_INCLUDE_DIR} ${FONTCONFIG_INCLUDE_DIR})
target_link_libraries(eddyline-svg PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
# The libraries must see the hooks.
set_target_properties(eddyline-svg PROPERTIES ENABLE_EXPORTS ON)
target_compile_options(eddyline-svg PRIVATE -fvisibility=default)
foreach(library IN ITEMS
    rsvg-2.so.2 cairo.so.2 pango-1.0.so.0 fontconfig.so.1 gio-2.0.so.0 gobject-2.0.so.0)
  find_library(LIB_${library} lib${library} REQUIRED)
  target_link_libraries(eddyline-svg PRIVATE ${LIB_${library}})
endforeach()

find_file(EDDYLINE_SVG_FONT DejaVuSans.ttf PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH /usr/share
  PATH_SUFFIXES fonts fonts/truetype/dejavu DOC "The typeface of drawings, which is built in" REQUIRED)
eddyline_embed(eddyline-svg renderer_asset ${EDDYLINE_SVG_FONT})

if(EDDYLINE_FUZZ) # the sanitizers need more address space than it allows itself
  target_compile_options(eddyline-svg PRIVATE -fno-sanitize=all)
  target_link_options(eddyline-svg PRIVATE -fno-sanitize=all)
endif()
