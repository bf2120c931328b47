#pragma once

/// Spellings for `op`, `table`, `family` and `name_tag`. Use them at namespace scope.

#include <kerntab/table/detail/family_macros.hpp>
#include <kerntab/table/detail/op_macros.hpp>
#include <kerntab/table/detail/row_macros.hpp>
#include <kerntab/table/family.hpp>
#include <kerntab/table/op.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>

// clang-format off

/// KERNTAB_OP(Op, callable, (type, attribute)[ = default]...) declares the struct `Op`, with one
/// member per attribute, and the `kerntab::op<Op>` named `callable`.
#define KERNTAB_OP(Op, callable, ...)                                                             \
  static_assert(true KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_HAS_NAME, ~, __VA_ARGS__),                \
                "kerntab: write each attribute as (type, name), with a comma");                   \
  struct Op {                                                                                     \
    static_assert(true) KERNTAB_DETAIL_EACH(                                                      \
        KERNTAB_DETAIL_ATTRIBUTE, (KERNTAB_DETAIL_MEMBER, KERNTAB_DETAIL_CONTINUE, Op), __VA_ARGS__); \
    using kerntab_fields = ::kerntab::detail::fields_after<void KERNTAB_DETAIL_EACH(              \
        KERNTAB_DETAIL_ATTRIBUTE, (KERNTAB_DETAIL_FIELD, KERNTAB_DETAIL_IGNORE, Op), __VA_ARGS__)>; \
    __VA_OPT__(KERNTAB_DETAIL_NAMED(Op, __VA_ARGS__))                                             \
  };                                                                                              \
  [[maybe_unused]] KERNTAB_DETAIL_CONSTANT ::kerntab::op<Op> callable {}

/// KERNTAB_KERNELS(Table, Op, (Placement, (Inputs...) -> Output, kind, kernel)...) declares a
/// `kerntab::table` of up to 256 rows. A kernel is a function, an overload set, a template or a
/// function object.
#define KERNTAB_KERNELS(Table, Op, ...)                                                           \
  KERNTAB_DETAIL_NAMES_AN_OP(Op);                                                                 \
  struct kerntab_##Table {                                                                        \
    KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_ROW, (KERNTAB_DETAIL_PLAIN_ROW, ~), __VA_ARGS__)    \
  };                                                                                              \
  struct Table : ::kerntab::table<                                                                \
      Op KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_NAME_ROW, kerntab_##Table, __VA_ARGS__)> {            \
    [[maybe_unused]] static constexpr auto origin = ::kerntab::here();                            \
    KERNTAB_DETAIL_ALL_READ(table)                                                                \
  }

/// KERNTAB_FAMILY(Table, Op, ((Variable, List)...)[ requires (condition)], rows...) declares a
/// `kerntab::family`. Its rows are written as those of KERNTAB_KERNELS, and may use the variables.
#define KERNTAB_FAMILY(Table, Op, variables, ...)                                                 \
  KERNTAB_DETAIL_NAMES_AN_OP(Op);                                                                 \
  static_assert(1 == KERNTAB_DETAIL_STARTS_NESTED(variables),                                     \
                "kerntab: write a family's variables as ((T, List)) or ((A, List), (B, List))");  \
  static_assert(1 == KERNTAB_DETAIL_STARTS_GROUP(__VA_ARGS__ __VA_OPT__(,) ()),                   \
                "kerntab: each row goes in parentheses, and so does a requires clause");          \
  struct kerntab_##Table {                                                                        \
    KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_ROW,                                                       \
        KERNTAB_DETAIL_WITH_VARIABLES(KERNTAB_DETAIL_LINE_CONTEXT, variables), __VA_ARGS__)       \
  };                                                                                              \
  struct Table : ::kerntab::family<                                                               \
      Op, KERNTAB_DETAIL_WITH_VARIABLES(KERNTAB_DETAIL_LIST_VARIABLES, variables)                 \
      KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_NAME_LINE, kerntab_##Table, __VA_ARGS__)> {              \
    [[maybe_unused]] static constexpr auto origin = ::kerntab::here();                            \
    KERNTAB_DETAIL_ALL_READ(family)                                                               \
  }

/// KERNTAB_TYPE(Name, type) is `using Name = type`, and errors and files then call the type `Name`.
/// Use it in the namespace of the type or of one of its template arguments.
#define KERNTAB_TYPE(Name, ...)                                                         \
  using Name = __VA_ARGS__;                                                             \
  inline namespace kerntab_ { /* So that the tag is this one, whatever is in scope. */ \
  namespace kerntab_named { struct Name; }                                                      \
  template <class = void>                                                               \
  ::kerntab::name_tag<kerntab_named::Name> kerntab_name(::std::type_identity<Name>);            \
  }                                                                                     \
  static_assert(true)

// clang-format on
