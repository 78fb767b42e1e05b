# What ./dev installs into .env/ to build, test and lint Eddyline.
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
  - fmt >=9,<13
  - nlohmann_json >=3.11,<4
  - libpng >=1.6,<2
  - pugixml >=1.13,<2
  - libdeflate >=1.14,<2
  - libzip >=1.7,<2
  - gtest >=1.12,<2
