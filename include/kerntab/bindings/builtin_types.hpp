#pragma once

#include <kerntab/bindings/detail/numpy_arrays.hpp>
#include <kerntab/bindings/detail/subscripts.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/session/linked.hpp>
#include <kerntab/values/value_types.hpp>
#include <string>
#include <tuple>
#include <vector>

namespace kerntab {
namespace detail {

template <class T>
py::class_<T> bind_class(py::module_& module) {
  return {module, std::string(type_name<T>).c_str(), py::module_local()};
}

template <class Placement, class... Roles>
void bind_placement(py::module_& module) {
  bind_class<Placement>(module)
      .def(py::init([](const Roles&... names) { return Placement(role(names)...); }))
      .def(
          "__eq__", [](const Placement& a, const Placement& b) { return a == b; },
          py::is_operator())
      .def("__hash__",
           [](const Placement& placement) { return py::hash(py::str(placement.describe())); })
      .def("__repr__", [](const Placement& placement) { return placement.describe(); });
}

/// Gives a logical class a constructor from each type that it can hold, and a way back.
template <class Logical, class... Alternatives>
void bind_alternatives(py::class_<Logical>& bound,
                       std::type_identity<OneOf<Alternatives...>> /*type*/) {
  const auto add = [&]<class Inside>(std::type_identity<Inside> type) {
    bound.def(py::init<const Inside&>());
    py::implicitly_convertible<Inside, Logical>();
    if constexpr (logical_value<Inside>) bind_alternatives(bound, type);
  };
  (add(std::type_identity<Alternatives>{}), ...);
}

/// Python would otherwise call every object true, and equal only to itself.
template <class T>
void bind_comparisons(py::class_<T>& bound) {
  for (const char* const name : {"__bool__", "__eq__", "__ne__", "__contains__"}) {
    bound.def(name, [name](const T& x, const py::args& others) -> py::object {
      if constexpr (host_tensor<T>) {
        return to_numpy(x).attr(name)(*others);
      } else if constexpr (requires { x.value(); }) {
        const std::string_view asked = name;
        if (asked == "__eq__" || asked == "__ne__")
          return py::bool_((py::isinstance<T>(others[0]) && x == others[0].cast<T>()) ==
                           (asked == "__eq__"));
      }
      throw py::type_error(
          join({"a ", type_name<T>, " has no ", name, "; only a plain tensor on a host does"}));
    });
  }
}

template <class Session, class T>
void bind_members(py::class_<T> bound) {
  bind_comparisons(bound);
  if constexpr (placed<T>)
    bound.def_property_readonly("placement", [](const T& x) { return x.placement(); });
  if constexpr (requires(const T& x) { x.shape(); }) {
    bound.def_property_readonly("shape", [](const T& x) {
      return py::tuple(py::cast(std::vector<std::size_t>(x.shape().begin(), x.shape().end())));
    });
    if constexpr (has_kernel<Session, IndexAxis, placement_of_t<T>, T>) {
      bound.def("__getitem__", subscripted<Session, T>);
      bound.def("__iter__", [](const py::object& x) {
        if (x.cast<const T&>().shape().empty()) throw py::type_error("a scalar has no items");
        return py::reinterpret_steal<py::object>(PySeqIter_New(x.ptr()));
      });
    }
  }
  if constexpr (host_tensor<T>) {
    const auto as_array = [](const T& x) { return to_numpy(x); };
    bound.def(py::init(&from_numpy<T>)).def("numpy", as_array);
    bound.def(
        "__array__",
        [](const T& x, const py::object& dtype, const py::object& copy) {
          const py::array given = to_numpy(x);
          const bool must_copy = !copy.is_none() && copy.cast<bool>();
          py::object made =
              py::module_::import("numpy").attr(must_copy ? "array" : "asarray")(given, dtype);
          if (!copy.is_none() && !must_copy && (given.writeable() || !made.is(given)))
            throw py::value_error("this array cannot be made without a copy");
          return made;
        },
        py::arg("dtype") = py::none(), py::arg("copy") = py::none());
  } else if constexpr (std::is_same_v<T, HostShape>) {
    bound.def(py::init([](const HostPlacement& host, const std::vector<std::size_t>& lengths) {
      return T(host, extents(lengths));
    }));
    bound.def_property_readonly("value", [](const T& x) {
      return py::tuple(py::cast(std::vector(x.value().begin(), x.value().end())));
    });
  } else if constexpr (std::is_same_v<T, HostString>) {
    bound.def(py::init<HostPlacement, std::string>());
    bound.def_property_readonly("value", [](const T& x) { return x.value(); });
  } else if constexpr (logical_value<T>) {
    bind_alternatives(bound, std::type_identity<T>{});
    bound.def_property_readonly("value", [](const T& x) {
      return x.visit([](const auto& inside) { return py::cast(inside); });
    });
  }
}

template <class Session, class... T>
void bind_values(py::module_& module, mp::mp_list<T...> /*types*/) {
  // All classes first, since the members of one name others.
  const std::tuple<py::class_<T>...> classes{bind_class<T>(module)...};
  (bind_members<Session>(std::get<py::class_<T>>(classes)), ...);
}

}  // namespace detail

/// Adds the built-in placements, values and attributes to `module`, as classes of the same names.
/// `x[1:4, ::-2]` runs in a new `Session`, which has the built-in Slice and IndexAxis rows.
template <std::default_initializable Session>
void bind_builtin_types(pybind11::module_& module) {
  namespace py = pybind11;
  using std::string;
#if PYBIND11_VERSION_HEX < 0x020C0000
  // It would misread the size of an element.
  if (!py::module_::import("numpy").attr("__version__").cast<string>().starts_with("1."))
    throw py::import_error(
        "this module was built with a pybind11 older than 2.12, and so needs NumPy 1");
#endif
  detail::bind_placement<HostPlacement, string>(module);
  detail::bind_placement<ReplicatedPlacement, string, string, string>(module);
  detail::bind_placement<Mirrored3Placement, string, string, string>(module);
  detail::bind_values<Session>(
      module, boost::mp11::mp_push_back<detail::value_types_of<builtin>, Literal>{});

  detail::bind_class<SliceInfo>(module)
      .def(py::init([](const string& text) { return SliceInfo::numpy(text); }))
      .def(py::init(&detail::python_slice))
      .def("__repr__", [](const SliceInfo& ranges) { return to_string(ranges); });
  py::implicitly_convertible<py::str, SliceInfo>();
  py::implicitly_convertible<py::slice, SliceInfo>();
  py::implicitly_convertible<py::tuple, SliceInfo>();

  detail::bind_class<ring_scalar>(module).def(py::init([](const py::int_& number) {
    const auto low_word = [](const py::object& whole) {
      return uint128{PyLong_AsUnsignedLongLongMask(whole.ptr())};
    };
    return ring_scalar(low_word(number >> py::int_(64)) << 64U | low_word(number));
  }));
  py::implicitly_convertible<py::int_, ring_scalar>();

  const auto dtype_named = [](const string& name, std::uint32_t integral,
                              std::uint32_t fractional) {
    const auto* const found =
        std::find(detail::dtype_names.begin(), detail::dtype_names.end(), name);
    if (found == detail::dtype_names.end())
      throw py::value_error("a dtype is one of " + detail::parenthesised(detail::dtype_names));
    return dtype{static_cast<dtype_kind>(found - detail::dtype_names.begin()),
                 {integral, fractional}};
  };
  detail::bind_class<dtype>(module)
      .def(py::init(dtype_named), py::arg("name"), py::arg("integral") = 0,
           py::arg("fractional") = 0)
      .def("__repr__", [](const dtype& type) { return to_string(type); });
}

}  // namespace kerntab
