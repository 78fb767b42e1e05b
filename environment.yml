# What ./dev installs into .env/ to build, test and lint Eddyline.
# fmt, pugixml, hdf5 and ffmpeg are held to the versions that VTK and h5py are built with, so that
# adding environment-test.yml replaces no library under a program that is already built.
name: eddyline
channels:
  - conda-forge
dependencies:
  - gxx_linux-64 14.*
  - sysroot_linux-64 2.28.*
  - cmake >=3.25,<5
  - ninja >=1.11,<2
  - yaml-cpp 0.8.*
  - cli11 >=2.1,<3
  - fmt 12.1.*
  - nlohmann_json >=3.11,<4
  - eigen >=3.4,<4
  - libpng >=1.6,<2
  - pugixml 1.15.*
  - libdeflate >=1.14,<2
  - libzip >=1.7,<2
  - hdf5 1.14.6.* nompi_*
  - freetype >=2.12,<3
  - font-ttf-ubuntu
  - font-ttf-dejavu-sans-mono  # which has DejaVu Sans too
  - libiconv >=1.17,<2
  - librsvg >=2.54,<3
  - cairo >=1.16,<2
  - fontconfig >=2.14,<3
  - ffmpeg 8.*
  - gtest >=1.12,<2
