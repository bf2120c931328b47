#pragma once

/// Whether a conversion has kept the numbers that it was given.

#include <pybind11/pybind11.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace kerntab::detail {

namespace py = pybind11;

/// From the best down.
enum class fidelity : unsigned char {
  same,
  same_number,  ///< As 2 and 2.0 are.
  rounded,      ///< A float, to the nearest of fewer digits.
  changed,
};

inline fidelity fidelity_of_number(const py::object& given, const py::handle made) {
  const bool from_float = !py::hasattr(given, "__index__");
  const bool to_float = py::isinstance<py::float_>(made);
  const bool both_nan = given.not_equal(given) && made.not_equal(made);
  if (given.equal(made) || both_nan) {
    const bool same_kind = from_float == to_float &&
                           py::isinstance<py::bool_>(given) == py::isinstance<py::bool_>(made);
    return same_kind ? fidelity::same : fidelity::same_number;
  }
  if (!from_float || !to_float) return fidelity::changed;
  const double before = py::float_(given);
  return std::abs(made.cast<double>() - before) <= 0x1p-24 * std::abs(before) ? fidelity::rounded
                                                                              : fidelity::changed;
}

/// The worst of each number in `made`, beside the one in its place in `given`.
inline fidelity fidelity_of(py::object given, py::object made) {
  if (given.is(made)) return fidelity::same;
  // As Python's own numbers, which compare exactly.
  for (py::object* one : {&given, &made}) {
    if (py::hasattr(*one, "tolist")) *one = one->attr("tolist")();
    if (py::isinstance<py::set>(*one)) *one = py::module_::import("builtins").attr("sorted")(*one);
  }
  if (py::isinstance<py::float_>(made) || py::isinstance<py::int_>(made))
    return fidelity_of_number(given, made);
  fidelity worst = fidelity::same;
  if (py::isinstance<py::dict>(made)) {
    for (const py::handle key : given)
      worst = std::max(worst,
                       made.contains(key) ? fidelity_of(given[key], made[key]) : fidelity::changed);
  } else if ((py::isinstance<py::list>(made) || py::isinstance<py::tuple>(made)) &&
             py::isinstance<py::sequence>(given)) {
    const py::list before(given);
    const py::list after(made);
    if (before.size() != after.size()) return fidelity::changed;
    for (std::size_t i = 0; i != after.size(); ++i)
      worst = std::max(worst, fidelity_of(before[i], after[i]));
  }
  return worst;
}

template <class T>
inline constexpr bool holds_numbers = std::is_arithmetic_v<T>;
template <template <class...> class Holder, class... T>
inline constexpr bool holds_numbers<Holder<T...>> = (holds_numbers<T> || ...);
template <template <class, auto, auto...> class Holder, class T, auto First, auto... Rest>
inline constexpr bool holds_numbers<Holder<T, First, Rest...>> = holds_numbers<T>;
template <class Traits, class Allocator>
inline constexpr bool holds_numbers<std::basic_string<char, Traits, Allocator>> = false;

}  // namespace kerntab::detail
