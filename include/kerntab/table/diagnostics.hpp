#pragma once

/// The names that compile errors show. None is ever defined: using an undefined template makes
/// both g++ and clang print its arguments on the first error line.

#include <cstddef>

namespace kerntab {
namespace detail {

/// A string literal as a template argument.
template <std::size_t Size>
struct field_name {
  char chars[Size]{};

  constexpr field_name(const char (&text)[Size]) {
    for (std::size_t i = 0; i != Size; ++i) chars[i] = text[i];
  }
};

}  // namespace detail

/// No row of the session's registry has this placement and these inputs. After `.as<Output>`, the
/// inputs are shown as `Output(Inputs...)`.
template <class Op, class Placement, class... Inputs>
struct no_kernel_for;

/// A family has the form of the call, but the list of this variable lacks `Type`. `Miss` is the
/// call's `no_kernel_for`.
template <detail::field_name Variable, class Type, class Miss>
struct variable_has_no_such_type;

/// A family has the form of the call, but its `requires` leaves out these values of its variables.
template <class Miss, class... Values>
struct excluded_by_requires;

/// A call or a `.with({...})` leaves out this attribute.
template <class Op, detail::field_name Attribute>
struct missing_attribute;

/// The argument in the place of this attribute does not convert to it.
template <class Op, detail::field_name Attribute, class Given>
struct wrong_type_for_attribute;

/// Several rows take these arguments, and none is the best at every input. Often that is because
/// `std::nullopt` suits every optional input.
template <class Op, class Placement, class... Inputs>
struct ambiguous_inputs_for;

/// Several rows match and differ only in their output. Choose one with `.as<Output>(...)`.
template <class Op, class Placement, class... Inputs>
struct ambiguous_output_use_as;

/// The same in a `dispatch`. Choose one with `dispatch<Output>(...)`.
template <class Op, class Placement, class... Inputs>
struct ambiguous_output_name_a_result;

/// Two rows of one registry have the same op, placement and signature.
template <class Op, class Placement, class Signature>
struct duplicate_row;

/// The row's kernel cannot be called with (session, placement, attributes..., inputs...).
template <class Op, class Placement, class Signature>
struct kernel_not_callable_for;

/// The row's kernel lacks its first parameter, the session.
template <class Op, class Placement, class Signature>
struct kernel_needs_session_parameter;

/// The kernel's parameter for the input at `Position`, from 0, cannot hold all of its values.
template <class Op, class Placement, class Signature, int Position>
struct kernel_narrows_input;

/// The kernel's parameter for this attribute cannot hold all of its values.
template <class Op, class Placement, class Signature, detail::field_name Attribute>
struct kernel_narrows_attribute;

/// The argument for a `mut` input is const or a temporary.
template <class Op, class Placement, class Signature>
struct mut_input_needs_non_const_lvalue;

/// A recorded value never changes.
template <class Op, class Placement, class Signature>
struct symbolic_session_cannot_change_mut_input;

/// The row's kernel returns `Returned`, which is not the row's output.
template <class Op, class Placement, class Signature, class Returned>
struct kernel_returns_wrong_type;

/// A call has something else in the place of its session, such as a pointer to one.
template <class Op, class Given>
struct call_needs_a_session;

/// The rows that a `dispatch` can reach have these two outputs. Name a type that both convert to:
/// `dispatch<Tensor>(...)`.
template <class Op, class Output, class OtherOutput>
struct outputs_differ_name_a_result;

/// A row that a `dispatch<Result>` can reach has this output, which is no `Result`.
template <class Op, class Output, class Result>
struct output_does_not_convert;

/// The result of a `dispatch` could point into something that is gone by then: an operand that
/// `get` made, a converted attribute, or the output that it was converted from.
template <class Op, class Result>
struct reference_would_dangle;

}  // namespace kerntab
