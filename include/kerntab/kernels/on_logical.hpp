#pragma once

/// Kernels for rows on logical types.

#include <boost/mp11/algorithm.hpp>
#include <kerntab/kernels/basic_ops.hpp>
#include <kerntab/kernels/bring_to.hpp>
#include <kerntab/table/detail/operands.hpp>
#include <type_traits>

namespace kerntab {

namespace detail {

template <class T>
concept logical_input = logical_value<operand_t<T>>;

/// The alternative of the logical type `Logical` that lives on `Placement`.
template <class Placement, class Logical>
struct alternative_on;
template <class Placement, class... Alternatives>
struct alternative_on<Placement, OneOf<Alternatives...>> {
  using type =
      mp::mp_front<mp::mp_append<keep_if<placed_on<Alternatives, Placement>, Alternatives>...>>;
};

template <class Op, class Output, class Attributes = attributes_t<Op>>
struct on_placed_kernel;

template <class Op, class Output, class... Attributes>
struct on_placed_kernel<Op, Output, mp::mp_list<Attributes...>> {
  template <class Session, class Placement, logical_input... Inputs,
            class Logical = choose<std::is_void_v<Output>,
                                   operand_t<mp::mp_front<mp::mp_list<Inputs...>>>, Output>>
  logical_t<Session, Logical> operator()(Session& session, const Placement& placement,
                                         const Attributes&... attributes,
                                         const Inputs&... inputs) const {
    using result = typename alternative_on<Placement, row_type_t<Logical>>::type;
    if constexpr (takes_a_part<Op> && std::is_void_v<Output>) {
      return (inputs, ...).visit([&]<class Inside>(const Inside& inside) {
        if constexpr (placed_on<Inside, Placement> || placed_on<Inside, Mirrored3Placement>) {
          return call_op<Op, result>(session, placement, attributes...,
                                     bring_to(session, placement, inside));
        } else {
          return bring_to(session, placement,
                          op<Op>{}(session, inside.placement(), attributes..., inside));
        }
      });
    } else {
      const auto here = [&](const auto& x) {
        if constexpr (hands_over<Op>) {
          return hand_to(session, placement, x);
        } else {
          return bring_to(session, placement, x);
        }
      };
      return call_op<Op, result>(session, placement, attributes..., map_operands(inputs, here)...);
    }
  }
};

[[noreturn, gnu::cold]] inline void no_row_for_dtype(const std::string_view& op,
                                                     const std::string_view& held, bool is_shared) {
  if (is_shared && held.starts_with("Float"))
    fail({"a ", held, " cannot be secret-shared; encode it as fixed-point first"});
  fail({"the Tensor holds a ", held, ", for which ", op, " has no row on this placement"});
}

template <class Op, class Output, class Attributes = attributes_t<Op>>
struct on_dtype_kernel;

template <class Op, class Output, class... Attributes>
struct on_dtype_kernel<Op, Output, mp::mp_list<Attributes...>> {
  using tensor = choose<std::is_void_v<Output>, Tensor, Output>;

  template <class Session>
  using result =
      choose<std::is_void_v<Output>, logical_t<Session, Tensor>, value_t<Session, tensor>>;

  template <class Session, class Placement, logical_input... Inputs>
  result<Session> operator()(Session& session, const Placement& placement,
                             const Attributes&... attributes, const Inputs&... inputs) const {
    return first_operand(inputs...).visit([&]<class Inside>(const Inside&) -> result<Session> {
      if constexpr (has_kernel<Session, Op, Placement,
                               with_operand_t<Inputs, row_type_t<Inside>>...>) {
        const auto same_dtype = [](const auto& x) -> const Inside& {
          return x.template get<Inside>();
        };
        return op<Op>{}(session, placement, attributes..., map_operands(inputs, same_dtype)...);
      } else {
        no_row_for_dtype(type_name<Op>, type_name<row_type_t<Inside>>,
                         std::is_same_v<Placement, ReplicatedPlacement>);
      }
    });
  }
};

}  // namespace detail

/// The kernel for `Fixed64Tensor` and its like: brings each operand to the row's placement, and
/// calls `Op` on what is inside. `Output` is the row's output when that is not the type of the
/// first input.
template <class Op, class Output = void>
inline constexpr detail::on_placed_kernel<Op, Output> on_placed{};

/// The kernel for `Tensor`: calls `Op` on the logical tensors inside, which must be of one element
/// type. `Output` is the row's output when that is not `Tensor`.
template <class Op, class Output = void>
inline constexpr detail::on_dtype_kernel<Op, Output> on_dtype{};

}  // namespace kerntab
