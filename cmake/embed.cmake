# Builds files into a program, so that it needs nothing beside it at run time.

# eddyline_embed(TARGET FUNCTION FILE...) adds to the target a definition of
#
#     std::string_view eddyline::FUNCTION(std::string_view file_name);
#
# It returns the bytes of the file of that name, without its folder, or nothing if there is none. A
# zero byte follows them.
function(eddyline_embed target function)
  set(blocks "")
  set(cases "")
  set(number 0)
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    set(symbol eddyline_${function}_${number})
    math(EXPR number "${number} + 1")
    string(APPEND blocks
      "asm(R\"asm(.pushsection .rodata\n${symbol}: .incbin \"${path}\"\n"
      "${symbol}_end: .byte 0\n.popsection)asm\");\n"
      "extern \"C\" __attribute__((visibility(\"hidden\"))) const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND cases "  if (name == \"${name}\") return {${symbol}, ${symbol}_end};\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include <string_view>
@blocks@
namespace eddyline {
std::string_view @function@([[maybe_unused]] std::string_view name) {
@cases@  return {};
}
}
]=])
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}")
  target_sources(${target} PRIVATE ${source})
endfunction()
