#pragma once

/// Between Python objects and boxes, through whatever pybind11 knows of each type.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <kerntab/dynamic/box.hpp>
#include <kerntab/python/detail/fidelity.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/for_each_row.hpp>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>

// As pybind11's own types are, which these hold.
#pragma GCC visibility push(hidden)

namespace kerntab::detail {

struct python_converter {
  /// Makes `operand` view the object or, if that must be converted, the result in `kept`. It fails
  /// where the numbers would fare worse than `worst`.
  bool (*load)(py::handle object, fidelity worst, box& kept, box_ref& operand);
  py::object (*cast)(box&& value);
  const std::type_info* bound_class;  ///< Null unless its objects are instances of a `py::class_`.
  bool is_plain_data;
  bool needs_gil;
};

template <class T>
struct python_functions {
  using caster = py::detail::make_caster<T>;
  static constexpr bool is_class = std::is_base_of_v<py::detail::type_caster_generic, caster>;

  static bool load(py::handle object, fidelity worst, box& kept, box_ref& operand) {
    caster from;
    if ((is_class && object.is_none()) || !from.load(object, worst != fidelity::same)) return false;
    if constexpr (is_class) {
      operand = py::detail::cast_op<T&>(from);
    } else {
      kept = py::detail::cast_op<T>(std::move(from));
      if constexpr (holds_numbers<T> && std::is_copy_constructible_v<T>) {
        const bool is_exact = std::is_same_v<T, double> ? PyFloat_CheckExact(object.ptr())
                                                        : std::is_integral_v<T> &&
                                                              !std::is_same_v<T, bool> &&
                                                              PyLong_CheckExact(object.ptr());
        if (!is_exact &&
            fidelity_of(py::reinterpret_borrow<py::object>(object), cast(box(kept))) > worst)
          return false;
      }
      operand = std::move(kept);
    }
    return true;
  }

  static py::object cast(box&& value) {
    if constexpr (std::is_base_of_v<py::handle, T>) {
      return std::move(value).get<T>();
    } else {
      return py::cast(std::move(value).get<T>(), py::return_value_policy::move);
    }
  }
};

template <class T>
inline constexpr bool holds_python_object = std::is_base_of_v<py::handle, T>;
template <template <class...> class Holder, class... T>
inline constexpr bool holds_python_object<Holder<T...>> =
    std::is_base_of_v<py::handle, Holder<T...>> || (holds_python_object<T> || ...);

/// By the hash of the type.
using python_converters = std::unordered_map<std::uint64_t, python_converter>;

template <class T>
void add_converter(python_converters& known) {
  if constexpr (!std::is_void_v<T>) {
    using functions = python_functions<T>;
    known[type_of<T>.key()] = {functions::load, functions::cast,
                               functions::is_class ? &typeid(T) : nullptr,
                               std::is_trivially_copyable_v<T>, holds_python_object<T>};
  }
}

template <class... T>
python_converters converters_for(mp::mp_list<T...> /*types*/) {
  python_converters known;
  for (const auto add : {&add_converter<void>, &add_converter<T>...}) add(known);
  return known;
}

template <class Row>
using placement_in = typename Row::placement;
template <class Table>
using placements_and_attributes = distinct_t<
    joined<mp::mp_transform<placement_in, rows_in<Table>>, attributes_t<typename Table::op>>>;

/// Each type that a call passes or gets.
template <class Kernels>
using types_in_calls = distinct_t<joined<
    value_types_of<Kernels>,
    mp::mp_apply<joined, mp::mp_transform<placements_and_attributes, tables_of_t<Kernels>>>>>;

}  // namespace kerntab::detail

#pragma GCC visibility pop
