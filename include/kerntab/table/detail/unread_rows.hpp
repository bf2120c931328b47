#pragma once

/// The error for a row that the macros cannot read.
///
/// With g++, the macro that detects the bad row raises a `static_assert`. Under an error from so
/// deep, clang would list six macros. It gets an undefined template from the outermost macro
/// instead.

#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/family.hpp>
#include <kerntab/table/row.hpp>

#pragma GCC system_header  // See preprocessor.hpp.

namespace kerntab::detail {

template <field_name Row>
struct row_needs_placement_signature_kind_and_kernel;
template <field_name Row>
struct comma_is_missing_after_row;
template <field_name Row>
struct each_row_and_requires_clause_needs_parentheses;

struct unread {};

/// Stands in for a row or a line, so that no other error follows the first.
template <class Id, class Error>
struct unread_row : unread {
  using error = Error;
  using type = row<Id, void(), kind::runtime, Id>;
  template <class... Values>
    requires false
  struct kerntab_row;
};

template <class... Ids>
auto first_unread() {
  if constexpr (any_of<__is_base_of(unread, Ids)...>) {
    using culprit = mp::mp_front<joined<keep_if<__is_base_of(unread, Ids), Ids>...>>;
    return static_cast<typename culprit::error*>(nullptr);
  } else {
    return "";
  }
}

template <class Op, class... P, class... Signatures, kind... Kinds, class... Ids>
auto unread_in(table<Op, row<P, Signatures, Kinds, Ids>...>*) -> decltype(first_unread<Ids...>());
template <class Op, class Variables, class... Ids>
auto unread_in(family<Op, Variables, Ids...>*) -> decltype(first_unread<Ids...>());

}  // namespace kerntab::detail

// clang-format off
#ifdef __clang__
#define KERNTAB_DETAIL_SAY(words)
#define KERNTAB_DETAIL_ALL_READ(Base) static_assert(sizeof *::kerntab::detail::unread_in(static_cast<Base*>(nullptr)) != 0);
#else
#define KERNTAB_DETAIL_SAY(words) static_assert(false, words);
#define KERNTAB_DETAIL_ALL_READ(Base)
#endif

#define KERNTAB_DETAIL_UNREAD(id, Error, words, text) \
  KERNTAB_DETAIL_SAY("kerntab: " words text) \
  struct id : ::kerntab::detail::unread_row<id, ::kerntab::detail::Error<text>> {}; \
  using id##_row = id::type;
// clang-format on
