# CMake's own search for HDF5 needs a C compiler, and Debian keeps the files in a folder of its own.
find_path(HDF5_INCLUDE_DIR hdf5_hl.h PATH_SUFFIXES hdf5/serial REQUIRED)
find_library(HDF5_LIBRARY NAMES hdf5 hdf5_serial NAMES_PER_DIR REQUIRED)
find_library(HDF5_HL_LIBRARY NAMES hdf5_hl hdf5_serial_hl NAMES_PER_DIR REQUIRED)

# Debian 12 has no CMake package for libdeflate.
find_path(LIBDEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)
find_library(LIBDEFLATE_LIBRARY deflate REQUIRED)

eddyline_layer(storage
  PUBLIC eddyline::compute ${HDF5_HL_LIBRARY} ${HDF5_LIBRARY}
  PRIVATE ${LIBDEFLATE_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(eddyline_storage SYSTEM
  PUBLIC ${HDF5_INCLUDE_DIR} PRIVATE ${LIBDEFLATE_INCLUDE_DIR})
