# What ./dev adds to environment.yml for the live window, unless EDDYLINE_VIEWER is OFF.
channels:
  - conda-forge
dependencies:
  - glfw 3.4.*
  - glad 0.1.36.*
  - imgui 1.92.3.*
  - implot 0.17.*
  - libgl-devel
  - libegl-devel
  - libopengl-devel
