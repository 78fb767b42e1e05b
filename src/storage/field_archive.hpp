// A back end's memory in an archive. It is stored without padding, so any back end can restore it.
#pragma once

#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

#include "compute/memory.hpp"
#include "storage/archive.hpp"

namespace eddyline {

/// Saves or restores a field whose box is right already, as an array of (rows, columns). A cell
/// that is several of `Element`, such as a colour, adds a third axis.
template <class Element = void, class AnyField>
void archive_field(const Archive& to, std::string_view name, AnyField& field) {
  using T = std::remove_cvref_t<decltype(field.view()(Index{}))>;
  using Number = std::conditional_t<std::is_void_v<Element>, T, Element>;
  constexpr ElementType type = element_type_of<Number>();
  const Extent extent = field.box().empty() ? Extent{} : field.box().extent();
  std::vector<std::size_t> shape{static_cast<std::size_t>(extent.ny),
                                 static_cast<std::size_t>(extent.nx)};
  if constexpr (!std::is_void_v<Element>) shape.push_back(sizeof(T) / sizeof(Number));
  if (!to.restoring()) {
    field.download(to.add(name, type, shape).template elements<T>().data());
  } else if constexpr (std::is_const_v<AnyField>) {
    throw std::logic_error("a constant field cannot be restored");
  } else {
    field.upload(to.entry(name, type, shape).template elements<T>().data());
  }
  field.synchronize();
}

/// The same for a list that has its length already.
template <class Element, class T, class Backend>
void archive_list(const Archive& to, std::string_view name, Array<T, Backend>& list,
                  Backend& backend) {
  constexpr ElementType type = element_type_of<Element>();
  const auto length = static_cast<std::size_t>(list.size());
  const std::vector<std::size_t> shape{length, sizeof(T) / size_of(type)};
  const std::size_t bytes = length * sizeof(T);
  const auto copy = [&](void* target, const void* source) {
    if (bytes > 0) backend.copy_rows({target, bytes, source, bytes, bytes, 1});
    backend.synchronize();
  };
  if (to.restoring()) {
    copy(list.data(), to.entry(name, type, shape).bytes.data());
  } else {
    copy(to.add(name, type, shape).bytes.data(), list.data());
  }
}

}  // namespace eddyline
