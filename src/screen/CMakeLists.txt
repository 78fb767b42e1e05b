find_package(glad CONFIG REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

eddyline_layer(screen
  SOURCES compositor.cpp flow_screen.cpp gl_objects.cpp pixel_budget.cpp
  CUDA_SOURCES cuda_share.cu
  PUBLIC eddyline::live glad::glad)
target_include_directories(eddyline_screen SYSTEM PRIVATE ${OPENGL_INCLUDE_DIR}) # for CUDA's header
file(GLOB shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
eddyline_embed(eddyline_screen shader_source ${shaders})

# Apart, so that the window does not need EGL.
eddyline_layer(offscreen
  SOURCES frame_rates.cpp offscreen.cpp
  PUBLIC eddyline::screen
  PRIVATE OpenGL::EGL)
