# A conda package of the programs:
#
#     rattler-build build --recipe packaging --channel conda-forge
#
# CUDAARCHS, such as 90, narrows the GPUs that it is compiled for, and shortens the build.
package:
  name: eddyline
  version: 0.2.0

source:
  path: ..

build:
  number: 0
  script:
    env:
      CUDAARCHS: ${{ env.get("CUDAARCHS", default="all-major") }}
    content:
      # The compilers' own flags are for the oldest processors, and would undo the project's.
      - unset CXXFLAGS
      - >-
        cmake -S . -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_PREFIX_PATH="$PREFIX"
        -DCMAKE_CUDA_ARCHITECTURES="$CUDAARCHS" -DEDDYLINE_CUDA=ON -DEDDYLINE_VIEWER=ON
        -DEDDYLINE_TESTS=OFF
      - cmake --build build-conda --parallel "$CPU_COUNT" --target programs
      - cmake --install build-conda --strip

requirements:
  build:
    - gxx_linux-64 14.*
    - sysroot_linux-64 2.28.*
    - cuda-version 13.0.*
    - cuda-nvcc_linux-64
    - cmake >=3.25,<5
    - ninja >=1.11,<2
  host:
    - cuda-version 13.0.*
    - cuda-cudart-static
    - cuda-cudart-dev
    - libgomp
    - yaml-cpp 0.8.*
    - cli11 >=2.1,<3
    - fmt 12.1.*
    - nlohmann_json >=3.11,<4
    - libpng >=1.6,<2
    - eigen >=3.4,<4
    - pugixml 1.15.*
    - libdeflate >=1.14,<2
    - libzip >=1.7,<2
    - hdf5 1.14.6.* nompi_*
    - freetype >=2.12,<3
    - font-ttf-ubuntu
    - font-ttf-dejavu-sans-mono
    - libiconv >=1.17,<2
    - librsvg >=2.54,<3
    - cairo >=1.16,<2
    - fontconfig >=2.14,<3
    - pango
    - libglib
    - glfw 3.4.*
    - glad 0.1.36.*
    - imgui 1.92.3.*
    - implot 0.17.*
    - libgl-devel
    - libegl-devel
    - libopengl-devel
  run:
    - ffmpeg >=6
    - glad 0.1.36.*
    - imgui 1.92.3.*
    - implot 0.17.*
  ignore_run_exports:
    # The CUDA runtime is linked statically, so the package installs on a machine with no driver.
    by_name: [cuda-cudart, cuda-version]

tests:
  - script:
      - eddyline info
      - eddyline run vortex-street --backend cpu --set time.end=0.2
      - eddyline view --help

about:
  summary: A two-dimensional wind tunnel, on an NVIDIA GPU or any CPU
  license: MIT
  license_file: LICENSE
