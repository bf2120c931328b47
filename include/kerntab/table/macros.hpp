#pragma once

/// Spellings for `op`, `table`, `row` and `name_tag`. Use them at namespace scope.

#include <kerntab/table/detail/preprocessor.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/op.hpp>
#include <kerntab/table/row.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>

// clang-format off

/// KERNTAB_OP(Op, callable, (type, attribute)...) declares the struct `Op`, with one member per
/// attribute, and the `kerntab::op<Op>` named `callable`.
#define KERNTAB_OP(Op, callable, ...)                                                   \
  struct Op {                                                                           \
    KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_MEMBER, Op, __VA_ARGS__)                         \
    using kerntab_fields = ::kerntab::detail::fields_after<                             \
        void KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_FIELD, Op, __VA_ARGS__)>;               \
  };                                                                                    \
  [[maybe_unused]] inline constexpr ::kerntab::op<Op> callable {}

/// KERNTAB_KERNELS(Table, Op, (Placement, (Inputs...) -> Output, kind, kernel)...) declares a
/// `kerntab::table` of up to 256 rows. A kernel is a function, an overload set, a template or a
/// function object.
#define KERNTAB_KERNELS(Table, Op, ...)                                                 \
  struct Table##_kernels {                                                              \
    KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_KERNEL, Table##_kernels, __VA_ARGS__)            \
  };                                                                                    \
  struct Table : ::kerntab::table<                                                      \
      Op KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_ROW, Table##_kernels, __VA_ARGS__)> {       \
    [[maybe_unused]] static constexpr auto origin = ::kerntab::here();                  \
  }

/// KERNTAB_TYPE(Name, type) is `using Name = type`, and errors and files then call the type `Name`.
/// Use it in the namespace of the type or of one of its template arguments.
#define KERNTAB_TYPE(Name, ...)                                                         \
  using Name = __VA_ARGS__;                                                             \
  inline namespace kerntab_ { /* So that `named` is this one, whatever else is in scope. */ \
  namespace named { struct Name; }                                                      \
  template <class = void>                                                               \
  ::kerntab::name_tag<named::Name> kerntab_name(::std::type_identity<Name>);            \
  }                                                                                     \
  static_assert(true)

#define KERNTAB_DETAIL_MEMBER(Op, id, item) KERNTAB_DETAIL_SPLIT_FIELD(KERNTAB_DETAIL_DECLARE_MEMBER, Op, KERNTAB_DETAIL_OPEN item)
#define KERNTAB_DETAIL_DECLARE_MEMBER(Op, name, ...) ::std::type_identity_t<__VA_ARGS__> name;
#define KERNTAB_DETAIL_FIELD(Op, id, item) KERNTAB_DETAIL_SPLIT_FIELD(KERNTAB_DETAIL_NAME_FIELD, Op, KERNTAB_DETAIL_OPEN item)
#define KERNTAB_DETAIL_NAME_FIELD(Op, name, ...) , ::kerntab::field<#name, &Op::name>

#define KERNTAB_DETAIL_ROW(Kernels, id, item) , Kernels::id##_row

// A named struct is the same type in every translation unit, which a lambda is not. The
// parentheses around the kernel stop argument-dependent lookup from replacing it.
#define KERNTAB_DETAIL_KERNEL(Kernels, id, item) KERNTAB_DETAIL_SPLIT_ROW(KERNTAB_DETAIL_DECLARE_ROW, ~, id, KERNTAB_DETAIL_OPEN item)
#define KERNTAB_DETAIL_DECLARE_ROW(unused, id, Placement, Kind, Signature, ...)         \
  struct id {                                                                           \
    static constexpr const char* kerntab_spelling =                                     \
        #Placement ";" #__VA_ARGS__ ";" KERNTAB_DETAIL_TEXT Signature;                  \
    template <class... Kt>                                                              \
    [[gnu::always_inline]] constexpr auto operator()(Kt&&... kt) const                  \
        -> decltype((__VA_ARGS__)(static_cast<Kt&&>(kt)...)) {                          \
      return (__VA_ARGS__)(static_cast<Kt&&>(kt)...);                                   \
    }                                                                                   \
  };                                                                                    \
  using id##_row = ::kerntab::row<Placement, auto KERNTAB_DETAIL_OPEN Signature, ::kerntab::kind::Kind, id>;
#define KERNTAB_DETAIL_TEXT(...) #__VA_ARGS__

// clang-format on

namespace kerntab::detail {

/// Lets a macro put a comma before every field.
template <class Ignored, class... Fields>
using fields_after = fields<Fields...>;

}  // namespace kerntab::detail
