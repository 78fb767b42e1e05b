// Writes .vtr files and reads them back. The arrays are appended raw, in blocks that zlib packed.

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "output/fields/field_file.hpp"
#include "output/fields/field_reader.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

static_assert(std::endian::native == std::endian::little, "the file says so");

/// The data that follows the XML.
class Appendix {
 public:
  /// Room that stays unused is never touched, and so costs nothing.
  explicit Appendix(std::size_t expected_bytes) {
    if (!compressor_) throw std::bad_alloc();
    data_.reserve(expected_bytes);
  }

  /// Returns the element that refers to the values.
  template <class Real>
  std::string add(std::string_view name, std::span<const Real> values, int components = 1) {
    std::string element = fmt::format(
        R"(<DataArray Name="{}" type="Float{}" NumberOfComponents="{}" NumberOfTuples="{}" )"
        R"(format="appended" offset="{}"/>)"
        "\n",
        name, 8 * sizeof(Real), components, values.size() / components, data_.size());
    compress(std::as_bytes(values));
    return element;
  }

  std::string between(std::string_view before, std::string_view after) && {
    data_.insert(0, before) += after;
    return std::move(data_);
  }

 private:
  /// Higher levels take several times as long, and gain about 1% on floating-point data.
  static constexpr int level = 1;
  static constexpr std::size_t block_bytes = std::size_t{1} << 18U;

  void compress(std::span<const std::byte> bytes) {
    const std::size_t blocks = (bytes.size() + block_bytes - 1) / block_bytes;
    std::vector<std::uint64_t> header{blocks, block_bytes, bytes.size() % block_bytes};
    const std::size_t start = data_.size();
    const std::size_t header_bytes = (header.size() + blocks) * sizeof(std::uint64_t);
    data_.resize(start + header_bytes);
    while (!bytes.empty()) {
      const std::size_t size = std::min(bytes.size(), block_bytes);
      const std::size_t room = libdeflate_zlib_compress_bound(compressor_.get(), size);
      const std::size_t end = data_.size();
      data_.resize(end + room);
      header.push_back(
          libdeflate_zlib_compress(compressor_.get(), bytes.data(), size, &data_[end], room));
      data_.resize(end + header.back());
      bytes = bytes.subspan(size);
    }
    std::memcpy(&data_[start], header.data(), header_bytes);
  }

  std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor_{
      libdeflate_alloc_compressor(level), libdeflate_free_compressor};
  std::string data_;
};

/// VTK's vectors have three components.
template <class Real>
std::vector<Real> vectors_of(std::span<const Real> x, std::span<const Real> y) {
  std::vector<Real> vectors(3 * x.size());
  for (std::size_t n = 0; n < x.size(); ++n) {
    vectors[3 * n] = x[n];
    vectors[3 * n + 1] = y[n];
  }
  return vectors;
}

template <class Real>
std::string cell_data(const FieldSet& set, Appendix& appendix) {
  const FieldArray* u = set.find(FieldVariable::u);
  const FieldArray* v = set.find(FieldVariable::v);
  const bool has_velocity = u != nullptr && v != nullptr;
  std::string xml = has_velocity ? "<CellData Vectors=\"velocity\">\n" : "<CellData>\n";
  for (const FieldArray& array : set.arrays) xml += appendix.add(array.name, array.as<Real>());
  if (has_velocity) {
    xml += appendix.add<Real>("velocity", vectors_of(u->as<Real>(), v->as<Real>()), 3);
  }
  return xml + "</CellData>\n";
}

constexpr std::string_view appendix_start = "<AppendedData encoding=\"raw\">\n_";

void require(bool holds, std::string_view name) {
  if (!holds) throw InputError(fmt::format("its array '{}' is damaged", name));
}

/// Fills `values` from the blocks that `data` starts with.
void unpack(std::string_view data, std::span<std::byte> values, std::string_view name) {
  const auto word = [&](std::uint64_t number) {
    std::uint64_t value = 0;
    require(number < data.size() / sizeof value, name);
    std::memcpy(&value, &data[number * sizeof value], sizeof value);
    return value;
  };
  constexpr std::uint64_t words_before_sizes = 3;
  const std::uint64_t blocks = word(0);
  require(blocks + words_before_sizes <= data.size() / sizeof blocks && blocks < data.size(), name);
  std::string_view packed = data.substr((words_before_sizes + blocks) * sizeof blocks);

  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const std::uint64_t size = word(words_before_sizes + block);
    require(size <= packed.size(), name);
    std::size_t unpacked = 0;
    require(libdeflate_zlib_decompress(inflater.get(), packed.data(), size, values.data(),
                                       values.size(), &unpacked) == LIBDEFLATE_SUCCESS,
            name);
    packed.remove_prefix(size);
    values = values.subspan(unpacked);
  }
  require(values.empty(), name);
}

class VtkFile final : public ArrayFile {
 public:
  explicit VtkFile(std::string bytes) : bytes_(std::move(bytes)) {
    const std::size_t xml_size = bytes_.find(appendix_start);
    if (xml_size != std::string::npos) {
      appendix_ = std::string_view(bytes_).substr(xml_size + appendix_start.size());
      if (!xml_.load_string((bytes_.substr(0, xml_size) + "</VTKFile>").c_str())) xml_.reset();
    }
    const pugi::xml_node root = xml_.child("VTKFile");
    const auto says = [&](const char* key, std::string_view value) {
      return root.attribute(key).value() == value;
    };
    if (!says("type", "RectilinearGrid") || !says("byte_order", "LittleEndian") ||
        !says("header_type", "UInt64") || !says("compressor", "vtkZLibDataCompressor")) {
      throw InputError("it is not a VTK file as Eddyline writes them");
    }
  }

  [[nodiscard]] std::optional<ArchiveEntry> read(const std::string& name,
                                                 std::size_t most_bytes) const override {
    const std::string stored = name == "t" ? "TimeValue" : name;
    const pugi::xml_node array = xml_.find_node(
        [&](const pugi::xml_node& node) { return node.attribute("Name").value() == stored; });
    if (!array) return std::nullopt;

    const std::string_view code = array.attribute("type").value();
    require(code == "Float32" || code == "Float64", stored);
    const ElementType type = code == "Float32" ? ElementType::float32 : ElementType::float64;
    const std::size_t count = array.attribute("NumberOfTuples").as_ullong();
    if (count > most_bytes / size_of(type)) {
      throw InputError(fmt::format("its array '{}' is too large for the scene's grid", stored));
    }
    const std::size_t offset = array.attribute("offset").as_ullong(appendix_.size());
    require(offset < appendix_.size(), stored);
    ArchiveEntry entry = ArchiveEntry::blank(type, {count});
    unpack(appendix_.substr(offset), entry.bytes, stored);
    return entry;
  }

 private:
  std::string bytes_;
  std::string_view appendix_;
  pugi::xml_document xml_;
};

}  // namespace

void write_vtk(const std::filesystem::path& path, const FieldSet& set) {
  Appendix appendix(3 *
                    set.size_bytes());  // the velocity makes a set of u and v 2.5 times as large
  const Extent cells = set.grid.extent();
  const std::string extent = fmt::format("0 {} 0 {} 0 0", cells.nx, cells.ny);

  std::string xml =
      "<?xml version=\"1.0\"?>\n"
      R"(<VTKFile type="RectilinearGrid" version="1.0" byte_order="LittleEndian" )"
      R"(header_type="UInt64" compressor="vtkZLibDataCompressor">)"
      "\n";
  xml += fmt::format("<RectilinearGrid WholeExtent=\"{}\">\n<FieldData>\n", extent);
  xml += appendix.add("TimeValue", std::span(&set.time, 1));
  if (set.window) xml += appendix.add<double>("window", *set.window);
  if (set.grid.axisymmetric) xml += appendix.add<double>("axisymmetric", std::array{1.0});
  xml += fmt::format("</FieldData>\n<Piece Extent=\"{}\">\n", extent);
  xml += set.precision == Precision::single_precision ? cell_data<float>(set, appendix)
                                                      : cell_data<double>(set, appendix);
  xml += "<Coordinates>\n";
  xml += appendix.add<double>("x", edges_of(set.grid.x));
  xml += appendix.add<double>("y", edges_of(set.grid.y));
  xml += appendix.add<double>("z", std::array{0.0});
  xml += "</Coordinates>\n</Piece>\n</RectilinearGrid>\n<AppendedData encoding=\"raw\">\n_";
  write_whole(path, std::move(appendix).between(xml, "\n</AppendedData>\n</VTKFile>\n"));
}

std::unique_ptr<ArrayFile> open_vtk(std::string bytes) {
  return std::make_unique<VtkFile>(std::move(bytes));
}

}  // namespace eddyline
