#pragma once

/// The names that compile errors show. None is ever defined: using an undefined template makes
/// both g++ and clang print its arguments on the first error line.

namespace kerntab {

/// No row of the session's registry has this placement and these inputs. After `.as<Output>`, the
/// inputs are shown as `Output(Inputs...)`.
template <class Op, class Placement, class... Inputs>
struct no_kernel_for;

/// Several rows match and differ only in their output. Choose one with `.as<Output>(...)`.
template <class Op, class Placement, class... Inputs>
struct ambiguous_output_use_as;

/// Two rows of one registry have the same op, placement and signature.
template <class Op, class Placement, class Signature>
struct duplicate_row;

/// The row's kernel cannot be called with (session, placement, attributes..., inputs...).
template <class Op, class Placement, class Signature>
struct kernel_not_callable_for;

/// The row's kernel returns `Returned`, which is not the row's output.
template <class Op, class Placement, class Signature, class Returned>
struct kernel_returns_wrong_type;

}  // namespace kerntab
