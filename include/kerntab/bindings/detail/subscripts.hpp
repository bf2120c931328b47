#pragma once

/// Python's `x[1:4, ::-2, 0]`, as a Slice and then IndexAxis ops.

#include <algorithm>
#include <cstdint>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/python/detail/converters.hpp>
#include <optional>
#include <vector>

namespace kerntab::detail {

/// A bound past 64 bits is clamped, as it is for a list.
inline std::optional<std::int64_t> python_bound(const py::object& bound) {
  if (bound.is_none()) return std::nullopt;
  const Py_ssize_t number = PyNumber_AsSsize_t(bound.ptr(), nullptr);
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return number;
}

inline slice_range python_range(py::handle range) {
  return {python_bound(range.attr("start")), python_bound(range.attr("stop")),
          python_bound(range.attr("step")).value_or(1)};
}

inline py::tuple subscript_items(const py::object& subscript) {
  return py::isinstance<py::tuple>(subscript) ? py::tuple(subscript) : py::make_tuple(subscript);
}

inline SliceInfo python_slice(const py::object& subscript) {
  std::vector<slice_range> ranges;
  for (const py::handle item : subscript_items(subscript)) {
    if (!py::isinstance<py::slice>(item))
      throw py::type_error("a Slice takes only ranges; use index_axis for an index");
    ranges.push_back(python_range(item));
  }
  return {slice_rule::numpy, ranges};
}

template <class Session, class T>
T subscripted(const T& x, const py::object& subscript) {
  const py::tuple items = subscript_items(subscript);
  const auto ellipses = std::count_if(items.begin(), items.end(),
                                      [](py::handle item) { return item.is(py::ellipsis()); });
  const std::size_t named = items.size() - static_cast<std::size_t>(ellipses);
  if (named > x.shape().size() || ellipses > 1)
    throw py::index_error("too many indexes for shape " + to_string(x.shape()));
  std::vector<slice_range> ranges;
  std::vector<IndexAxis> picks;
  for (const py::handle item : items) {
    const std::size_t axis = ranges.size();
    if (item.is(py::ellipsis())) {
      ranges.resize(axis + x.shape().size() - named);
    } else if (py::isinstance<py::slice>(item)) {
      ranges.push_back(python_range(item));
    } else if (PyIndex_Check(item.ptr()) != 0 && !py::isinstance<py::bool_>(item)) {
      const std::int64_t index = python_bound(py::reinterpret_borrow<py::object>(item)).value_or(0);
      const auto length = static_cast<std::int64_t>(x.shape()[axis]);
      if (index < -length || index >= length)
        throw py::index_error(join({"index ", index, " is out of range for axis ", axis,
                                    " of shape ", to_string(x.shape())}));
      picks.insert(picks.begin(),
                   {axis, static_cast<std::size_t>(index < 0 ? index + length : index)});
      ranges.emplace_back();
    } else {
      throw py::type_error("a tensor takes only integers, ranges and ... as indexes");
    }
  }
  Session session;  // These ops use no key and no nonce, so any session does.
  T part = slice(session, x.placement(), SliceInfo(slice_rule::numpy, ranges), x);
  for (const IndexAxis& pick : picks)
    part = index_axis(session, x.placement(), pick.axis, pick.index, part);
  return part;
}

}  // namespace kerntab::detail
