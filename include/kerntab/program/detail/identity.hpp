#pragma once

/// Bytes that tell a value from every other of its type, so that a trace can keep equal ones once.

#include <kerntab/program/detail/attribute_text.hpp>
#include <kerntab/tensor/slice_info.hpp>
#include <string>
#include <type_traits>

namespace kerntab::detail {

template <class T>
bool append_identity(std::string& bytes, const T& x);

/// If the sizes of the fields do not add up, a member may be missing from the list.
template <class T, class... Fields>
bool append_fields(std::string& bytes, const T& x, mp::mp_list<Fields...> /*fields*/) {
  return (0 + ... + sizeof(typename Fields::type)) == sizeof(T) &&
         (... && append_identity(bytes, typename Fields::getter{}(x)));
}

/// False for a value that it cannot see the whole of, which then counts as unlike any other.
template <class T>
bool append_identity(std::string& bytes, const T& x) {
  if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (std::has_unique_object_representations_v<T> || std::is_same_v<T, double>) {
    bytes.append(reinterpret_cast<const char*>(&x), sizeof(T));
    return true;
  } else if constexpr (is_optional<T>) {
    return append_identity(bytes, x.has_value()) && (!x || append_identity(bytes, *x));
  } else if constexpr (std::is_same_v<T, SliceInfo>) {
    append_identity(bytes, x.ranges().size());
    for (const slice_range& range : x.ranges()) {
      for (const auto& bound : {range.start, range.end, std::optional(range.step)})
        append_identity(bytes, bound);
    }
    return append_identity(bytes, x.rule());
  } else if constexpr (reflected<T>) {
    return append_fields(bytes, x, attribute_list_t<T>{});
  } else {
    return false;
  }
}

}  // namespace kerntab::detail
