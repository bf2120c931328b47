#pragma once

/// Between Python objects and boxes, through whatever pybind11 knows of each type.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <kerntab/dynamic/box.hpp>
#include <kerntab/python/detail/fidelity.hpp>
#include <kerntab/table/detail/gathered.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <kerntab/table/registry.hpp>
#include <memory>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <vector>

// As pybind11's own types are, which these hold.
#pragma GCC visibility push(hidden)

namespace kerntab::detail {

struct python_converter {
  /// Makes `operand` view the object or, if that must be converted, the result in `kept`. It fails
  /// where the numbers would fare worse than `worst`.
  bool (*load)(py::handle object, fidelity worst, box& kept, box_ref& operand);
  py::object (*cast)(box&& value);
  const std::type_info* bound_class;  ///< Null unless its objects are instances of a `py::class_`.
  bool is_view;                       ///< It owns nothing, and may point into a call's arguments.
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
struct loaded_list {
  gathered<T> copies;
  vec<T> items;
};

/// Reads a Python sequence for a `vec<T>` input.
template <class T>
bool load_list(py::handle object, fidelity worst, box& kept, box_ref& operand) {
  if (!py::isinstance<py::list>(object) && !py::isinstance<py::tuple>(object)) return false;
  const py::tuple given(py::reinterpret_borrow<py::object>(object));
  std::vector<box> converted(given.size());
  std::vector<box_ref> items(given.size());
  for (std::size_t i = 0; i != items.size(); ++i) {
    if (!python_functions<T>::load(given[i], worst, converted[i], items[i])) return false;
  }
  auto made = std::make_unique<loaded_list<T>>();
  made->items = made->copies.fill(items.size(), [&](std::size_t i) { return items[i].take<T>(); });
  operand = made->items;
  kept = std::move(made);
  return true;
}

/// By the hash of the type. Each has only the functions that some row needs, since pybind11 can
/// return types that it cannot read.
using python_converters = std::unordered_map<std::uint64_t, python_converter>;

template <class T>
void add_output(python_converters& known) {
  if constexpr (!std::is_void_v<T>) {
    known[type_of<T>.key()].cast = python_functions<T>::cast;
    known[type_of<T>.key()].is_view = plain_view<T>;
    if (python_functions<T>::is_class) known[type_of<T>.key()].bound_class = &typeid(T);
  }
}

template <class Input, class T = operand_t<Input>>
void add_input(python_converters& known) {
  known[type_of<T>.key()].load = python_functions<T>::load;
  if (python_functions<T>::is_class) known[type_of<T>.key()].bound_class = &typeid(T);
  if constexpr (is_vec<Input>) known[type_of<Input>.key()].load = load_list<T>;
}

template <class... Inputs, class... Outputs>
python_converters converters_for(mp::mp_list<Inputs...> /*inputs*/,
                                 mp::mp_list<Outputs...> /*outputs*/) {
  python_converters known;
  for (const auto add : {&add_output<void>, &add_output<Outputs>..., &add_input<Inputs>...})
    add(known);
  return known;
}

template <class... Rows>
using inputs_of_rows =
    distinct_t<joined<mp::mp_list<typename Rows::placement...>, typename Rows::inputs...>>;
template <class... Rows>
using outputs_of_rows = distinct_t<mp::mp_list<std::remove_cvref_t<typename Rows::output>...>>;

/// The attributes count as outputs too, since the signature of a function shows their defaults.
template <class... Tables>
python_converters converters_for(mp::mp_list<Tables...> /*tables*/) {
  using attributes = joined<attributes_t<typename Tables::op>...>;
  return converters_for(
      distinct_t<joined<attributes, mp::mp_apply<inputs_of_rows, rows_in<Tables>>...>>{},
      distinct_t<joined<attributes, mp::mp_apply<outputs_of_rows, rows_in<Tables>>...>>{});
}

}  // namespace kerntab::detail

#pragma GCC visibility pop
