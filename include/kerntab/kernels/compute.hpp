#pragma once

/// Lets a protocol be written once for eager and symbolic sessions.

#include <kerntab/table/op.hpp>
#include <kerntab/table/structure.hpp>
#include <type_traits>
#include <utility>

namespace kerntab {

/// A value with its parts in reach: the structure inside a symbolic one, and otherwise itself.
template <class T>
auto structure_of(T&& x) {
  if constexpr (structure<row_value_t<std::remove_cvref_t<T>>> && requires { x.as_structure(); }) {
    return x.as_structure();
  } else {
    return std::forward<T>(x);
  }
}

/// Calls an op where its first operand is, and gives the `structure_of` the result. `Output`
/// chooses among rows that differ only in their output.
template <class Output = void, class Session, class Op, placed First, class... Rest>
[[gnu::noinline]] auto compute(Session& session, const Op& attributes, const First& first,
                               const Rest&... rest) {
  const auto call = op<Op>::with(attributes);
  if constexpr (std::is_void_v<Output>) {
    return kerntab::structure_of(call(session, first.placement(), first, rest...));
  } else {
    return kerntab::structure_of(
        call.template as<Output>(session, first.placement(), first, rest...));
  }
}

}  // namespace kerntab
