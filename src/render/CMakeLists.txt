add_library(eddyline_render INTERFACE)
add_library(eddyline::render ALIAS eddyline_render)
target_link_libraries(eddyline_render INTERFACE eddyline::simulation)
