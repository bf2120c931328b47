#pragma once

#include <array>
#include <cstddef>
#include <kerntab/values/logical.hpp>
#include <string>
#include <string_view>

namespace kerntab {

/// In the order of `Tensor`'s alternatives.
enum class dtype_kind : unsigned char { fixed64, fixed128, float32, float64, boolean, uint64 };

/// The element type of a `Tensor`.
struct dtype {
  dtype_kind kind = dtype_kind::float64;
  precision bits{};  ///< Zero unless the type is fixed-point.

  [[nodiscard]] bool is_fixed() const {
    return kind == dtype_kind::fixed64 || kind == dtype_kind::fixed128;
  }

  friend bool operator==(const dtype&, const dtype&) = default;
};

namespace detail {

inline constexpr std::array<std::string_view, 6> dtype_names = {"Fixed64", "Fixed128", "Float32",
                                                                "Float64", "Bool",     "Uint64"};

template <class T, class Sum = Tensor>
inline constexpr dtype_kind dtype_kind_of{};
template <class T, class... Logical>
inline constexpr auto dtype_kind_of<T, OneOf<Logical...>> = static_cast<dtype_kind>(
    first_position<mp::mp_true, mp::mp_list<mp::mp_bool<can_hold<Logical, T>>...>>);

}  // namespace detail

/// The alternative of `Tensor` that can hold a `T`, such as `Float64Tensor`.
template <class T>
  requires detail::can_hold<Tensor, row_value_t<T>>
using logical_type_of =
    boost::mp11::mp_at_c<Tensor, static_cast<std::size_t>(detail::dtype_kind_of<row_value_t<T>>)>;

/// Of a `Tensor` or of anything that one can hold, in either kind of session.
template <class T>
  requires detail::can_hold<Tensor, detail::row_type_t<T>>
dtype dtype_of(const T& x) {
  if constexpr (requires { x.held_name(); }) {
    return x.visit([](const auto& inside) { return dtype_of(inside); });
  } else if constexpr (requires { x.precision(); }) {
    return {detail::dtype_kind_of<detail::row_type_t<T>>, x.precision()};
  } else if constexpr (requires { x.as_structure(); } && structure<detail::row_type_t<T>>) {
    return dtype_of(x.as_structure());
  } else {
    return {detail::dtype_kind_of<detail::row_type_t<T>>};
  }
}

/// As programs spell it, for example "Fixed128(24, 40)".
inline std::string to_string(const dtype& type) {
  return std::string(detail::dtype_names[static_cast<std::size_t>(type.kind)]) +
         (type.is_fixed() ? to_string(type.bits) : "");
}

}  // namespace kerntab
