#include "output/fields/field_file.hpp"

#include <hdf5_hl.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "storage/file.hpp"
#include "storage/hdf5.hpp"

namespace eddyline {
namespace {

/// The axes of every array. With one of time, xarray joins files along it unasked.
constexpr std::array axes{"t", "y", "x"};

void write_scale(const Hdf5File& file, const char* name, std::span<const double> values) {
  const Hdf5Handle scale =
      file.write(name, ElementType::float64, std::array{values.size()}, std::as_bytes(values));
  hdf5_checked(H5DSset_scale(scale.id(), name));
}

hobj_ref_t reference_to(const Hdf5File& file, const std::string& name) {
  hobj_ref_t reference = 0;
  hdf5_checked(H5Rcreate(&reference, file.id(), name.c_str(), H5R_OBJECT, H5I_INVALID_HID));
  return reference;
}

template <class List>
void write_attribute(const Hdf5File& file, const std::string& owner, const char* name, hid_t type,
                     const List& list) {
  const hsize_t length = list.size();
  const Hdf5Handle space(H5Screate_simple(1, &length, nullptr));
  const Hdf5Handle attribute(H5Acreate_by_name(file.id(), owner.c_str(), name, type, space.id(),
                                               H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
  hdf5_checked(H5Awrite(attribute.id(), type, list.data()));
}

/// Links the arrays and the scales both ways, as H5DSattach_scale does. That function is not used
/// because its records have padding, which would carry stray memory into the file.
void attach_scales(const Hdf5File& file, const std::vector<FieldArray>& arrays) {
  struct Use {
    hobj_ref_t dataset;
    std::int32_t dimension;
    std::int32_t padding = 0;
  };
  const Hdf5Handle use_type(H5Tcreate(H5T_COMPOUND, sizeof(Use)));
  hdf5_checked(H5Tinsert(use_type.id(), "dataset", offsetof(Use, dataset), H5T_STD_REF_OBJ));
  hdf5_checked(H5Tinsert(use_type.id(), "dimension", offsetof(Use, dimension), H5T_NATIVE_INT32));

  std::array<hobj_ref_t, axes.size()> scales{};
  std::array<hvl_t, axes.size()> scales_by_axis{};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    scales.at(axis) = reference_to(file, axes.at(axis));
    scales_by_axis.at(axis) = {1, &scales.at(axis)};
    std::vector<Use> uses;
    uses.reserve(arrays.size());
    for (const FieldArray& array : arrays) {
      uses.push_back({reference_to(file, std::string(array.name)), static_cast<int>(axis)});
    }
    write_attribute(file, axes.at(axis), REFERENCE_LIST, use_type.id(), uses);
  }
  const Hdf5Handle list_type(H5Tvlen_create(H5T_STD_REF_OBJ));
  for (const FieldArray& array : arrays) {
    write_attribute(file, std::string(array.name), DIMENSION_LIST, list_type.id(), scales_by_axis);
  }
}

/// The arrays are not compressed: that gains little on floating-point data, and slows each read.
std::string encode(const FieldSet& set) {
  const Extent cells = set.grid.extent();
  Hdf5File file = Hdf5File::create(set.size_bytes() + 2 * sizeof(double) * (cells.nx + cells.ny),
                                   Hdf5File::Checksums::all);
  write_scale(file, "t", std::span(&set.time, 1));
  write_scale(file, "x", centers_of(set.grid.x));
  write_scale(file, "y", centers_of(set.grid.y));
  write_scale(file, "x_edges", edges_of(set.grid.x));
  write_scale(file, "y_edges", edges_of(set.grid.y));
  const ElementType type =
      set.precision == Precision::single_precision ? ElementType::float32 : ElementType::float64;
  const std::array<std::size_t, axes.size()> shape{1, static_cast<std::size_t>(cells.ny),
                                                   static_cast<std::size_t>(cells.nx)};
  for (const FieldArray& array : set.arrays) {
    const Hdf5Handle dataset = file.write(std::string(array.name), type, shape, array.values);
  }
  attach_scales(file, set.arrays);
  if (set.window) write_attribute(file, "/", "window", H5T_NATIVE_DOUBLE, *set.window);
  if (set.grid.axisymmetric)
    write_attribute(file, "/", "axisymmetric", H5T_NATIVE_DOUBLE, std::array{1.0});
  return std::move(file).close();
}

}  // namespace

void write_hdf5(const std::filesystem::path& path, const FieldSet& set) {
  try {
    write_whole(path, encode(set));
  } catch (const Hdf5Error& error) {
    fail_to_write(path, error.what());
  }
}

}  // namespace eddyline
