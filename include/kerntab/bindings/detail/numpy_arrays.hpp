#pragma once

/// Between host tensors and NumPy's arrays.

#include <pybind11/numpy.h>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <kerntab/python/detail/converters.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/values/host.hpp>
#include <vector>

namespace kerntab::detail {

inline constexpr const char* tensor_capsule = "kerntab tensor";

/// Whether nothing can write to an array's memory: it is that of bytes or of a tensor. That an
/// array is read-only says nothing of the views that were made before.
inline bool never_changes(py::object array) {
  while (py::isinstance<py::array>(array)) {
    const auto view = py::reinterpret_borrow<py::array>(array);
    if (view.writeable() || view.owndata()) return false;
    array = view.base();
  }
  return array &&
         (py::isinstance<py::bytes>(array) || PyCapsule_IsValid(array.ptr(), tensor_capsule) != 0);
}

inline void let_go_of_array(void* array) {
  if (Py_IsInitialized() == 0) return;
  const py::gil_scoped_acquire gil;
  Py_DECREF(static_cast<PyObject*>(array));
}

/// A tensor never changes, so it shares the array's memory only if that never does.
template <element T>
ndarray<T> elements_of(const py::array& given) {
  const auto dense = py::array_t < T, py::array::c_style | py::array::forcecast > ::ensure(given);
  if (!dense) throw py::type_error("these are no numbers");
  extents shape;
  for (py::ssize_t axis = 0; axis != given.ndim(); ++axis)
    shape.push_back(static_cast<std::size_t>(given.shape(axis)));
  if constexpr (!bit<T>) {
    if (dense.is(given) && never_changes(given) &&
        reinterpret_cast<std::uintptr_t>(dense.data()) % alignof(T) == 0) {
      const storage owner(given.ptr(), let_go_of_array);
      given.inc_ref();
      return raw::adopt<T>(owner, dense.data(), shape);
    }
    return ndarray<T>::from_cells(shape, [&](std::span<T> cells) {
      std::memcpy(cells.data(), dense.data(), cells.size_bytes());
    });
  } else {
    const auto* const bytes = reinterpret_cast<const unsigned char*>(dense.data());
    return ndarray<T>::generate(shape, [&](std::size_t i) { return bytes[i] != 0; });
  }
}

/// NumPy makes floats of a list that has a large integer, and we have no type for a long double.
inline py::array exact_array(const py::object& numbers, bool may_round) {
  py::array given = py::array::ensure(numbers);
  if (!given || given.dtype().kind() != 'f' || (given.is(numbers) && given.itemsize() <= 8))
    return given;
  const fidelity worst = may_round ? fidelity::rounded : fidelity::same_number;
  py::array floats = given.attr("astype")("float64");
  if (fidelity_of(numbers, floats) <= worst) return floats;
  py::array whole = py::array_t<std::uint64_t>::ensure(numbers);
  if (whole && fidelity_of(numbers, whole) <= worst) return whole;
  throw py::value_error("no one type of array holds all these numbers exactly");
}

/// The same numbers, or an error. A negative one may wrap into a ring.
template <host_tensor T>
T from_numpy(const HostPlacement& host, const py::object& numbers) {
  const py::array given = exact_array(numbers, std::floating_point<typename T::value_type>);
  const char kind = given ? given.dtype().kind() : 'O';
  constexpr bool ring = std::same_as<T, HostRing64Tensor> || std::same_as<T, HostRing128Tensor>;
  const auto convert = [&](const auto& x) -> T {
    return {host,
            convert_exactly<typename T::value_type>(x, join({"a ", type_name<T>}), ring_sign::none,
                                                    ring ? ring_sign::either : ring_sign::none)};
  };
  if (kind == 'b') return convert(elements_of<bool>(given));
  if (kind == 'i') return convert(elements_of<std::int64_t>(given));
  if (kind == 'u') return convert(elements_of<std::uint64_t>(given));
  if (kind == 'f' && given.itemsize() <= 4) return convert(elements_of<float>(given));
  if (kind == 'f') return convert(elements_of<double>(given));
  throw py::type_error(join(
      {"a ", type_name<T>, " is made of booleans, of integers of up to 64 bits, or of floats"}));
}

/// A read-only view that keeps the tensor alive. Bits are unpacked, and 128-bit numbers become
/// Python's integers.
template <element T>
py::array to_numpy(const ndarray<T>& x) {
  const std::vector<py::ssize_t> shape(x.shape().begin(), x.shape().end());
  if constexpr (std::same_as<T, uint128>) {
    py::list numbers;
    for (const uint128 one : x.to_vector())
      numbers.append(py::int_(static_cast<std::uint64_t>(one >> 64U)) << py::int_(64) |
                     py::int_(static_cast<std::uint64_t>(one)));
    return py::module_::import("numpy").attr("array")(numbers, "object").attr("reshape")(shape);
  } else if constexpr (bit<T>) {
    py::array_t<bool> bits(shape);
    const dense_elements<bool> packed(x);
    bool* const out = bits.mutable_data();
    for (std::size_t i = 0, count = x.size(); i != count; ++i) out[i] = packed[i];
    return bits;
  } else {
    std::vector<py::ssize_t> strides;
    for (const std::int64_t stride : x.strides())
      strides.push_back(stride * py::ssize_t{sizeof(T)});
    const py::capsule owner(new ndarray<T>(x), tensor_capsule, [](PyObject* capsule) {
      delete static_cast<ndarray<T>*>(PyCapsule_GetPointer(capsule, tensor_capsule));
    });
    py::array_t<T> view(shape, strides, x.data(), owner);
    view.attr("setflags")(false);
    return view;
  }
}

}  // namespace kerntab::detail
