#pragma once

/// What KERNTAB_FAMILY makes of its variables and of each line.

#include <kerntab/table/detail/family_line.hpp>
#include <kerntab/table/detail/row_macros.hpp>
#include <kerntab/table/detail/shortcut_macros.hpp>

#pragma GCC system_header  // See preprocessor.hpp.

// clang-format off

// Each is 1 or 0: whether the first argument starts with one parenthesis, or with two.
#define KERNTAB_DETAIL_STARTS_GROUP(first, ...) KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_APART first, 0, ~)
#define KERNTAB_DETAIL_STARTS_NESTED(first) KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_LOOK_INSIDE first, 0, ~)
#define KERNTAB_DETAIL_LOOK_INSIDE(...) ~, KERNTAB_DETAIL_SECOND_OF_INSIDE(KERNTAB_DETAIL_APART __VA_ARGS__, 0, ~),
#define KERNTAB_DETAIL_SECOND_OF_INSIDE(first, ...) KERNTAB_DETAIL_SECOND(first, 0, ~)

// WITH_VARIABLES(M, variables) expands to M((requires clause), (Name, List)...). It treats `(T, List)` as `((T, List))`, so that this mistake gives only one error.
#define KERNTAB_DETAIL_WITH_VARIABLES(M, variables) \
  KERNTAB_DETAIL_VARIABLES(KERNTAB_DETAIL_STARTS_NESTED(variables), M, KERNTAB_DETAIL_APART variables)
#define KERNTAB_DETAIL_VARIABLES(...) KERNTAB_DETAIL_PICK_VARIABLES(__VA_ARGS__)
#define KERNTAB_DETAIL_PICK_VARIABLES(nested, M, unused, form, inside, ...) KERNTAB_DETAIL_VARIABLES_##nested(M, inside, __VA_ARGS__)
#define KERNTAB_DETAIL_VARIABLES_1(M, inside, ...) KERNTAB_DETAIL_APPLY(M, (__VA_ARGS__), KERNTAB_DETAIL_OPEN inside)
#define KERNTAB_DETAIL_VARIABLES_0(M, inside, ...) M((__VA_ARGS__), inside)

#define KERNTAB_DETAIL_VARIABLE(M, id, item) M item

#define KERNTAB_DETAIL_LIST_VARIABLES(clause, first, ...) \
  ::kerntab::types<KERNTAB_DETAIL_LISTED first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_LISTED, __VA_ARGS__)>
#define KERNTAB_DETAIL_LISTED(Name, ...) ::kerntab::family_variable<#Name, decltype(::kerntab::detail::list_type<__VA_ARGS__>())>
#define KERNTAB_DETAIL_NEXT_LISTED(...) , KERNTAB_DETAIL_LISTED(__VA_ARGS__)

// The context of each line. It is made here, because EACH cannot run inside EACH.
#define KERNTAB_DETAIL_LINE_CONTEXT(clause, first, ...) \
  (KERNTAB_DETAIL_LINE, clause, \
   (KERNTAB_DETAIL_FIRST first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_NAME, __VA_ARGS__)), \
   (KERNTAB_DETAIL_PARAMETER first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_PARAMETER, __VA_ARGS__)), \
   (class KERNTAB_DETAIL_FIRST first KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_CLASS, __VA_ARGS__)), \
   (KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_VARIABLE, KERNTAB_DETAIL_NEXT_PACK, first, __VA_ARGS__)))
#define KERNTAB_DETAIL_NEXT_PACK(Name, ...) , class... Name
#define KERNTAB_DETAIL_NEXT_CLASS(Name, ...) , class Name
#define KERNTAB_DETAIL_NEXT_NAME(Name, ...) , Name
#define KERNTAB_DETAIL_PARAMETER(Name, ...) class Name = ::kerntab::detail::undeduced
#define KERNTAB_DETAIL_NEXT_PARAMETER(Name, ...) , KERNTAB_DETAIL_PARAMETER(Name, ~)

#define KERNTAB_DETAIL_LINE(C, ...) KERNTAB_DETAIL_APPLY(KERNTAB_DETAIL_DECLARE_LINE, KERNTAB_DETAIL_OPEN C, __VA_ARGS__)
#define KERNTAB_DETAIL_DECLARE_LINE(M, clause, names, parameters, bare, packs, id, Placement, Signature, Kind, ...) \
  struct id { \
    static constexpr const char* kerntab_pattern = #names #__VA_ARGS__; \
    static constexpr bool kerntab_admits_all = KERNTAB_DETAIL_IS_EMPTY clause; \
    template <KERNTAB_DETAIL_OPEN parameters> KERNTAB_DETAIL_OPEN clause \
    struct kerntab_kernel { KERNTAB_DETAIL_CALLS(__VA_ARGS__) }; \
    template <KERNTAB_DETAIL_OPEN parameters> \
    static ::kerntab::row<Placement, auto KERNTAB_DETAIL_OPEN Signature, ::kerntab::kind::Kind, \
                          ::kerntab::detail::line_kernel<id, ::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>>>* \
        kerntab_at(::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>*); \
    template <KERNTAB_DETAIL_OPEN parameters> struct kerntab_identity { \
      template <class... KerntabN, class... KerntabX> friend void kerntab_one_kernel(::kerntab::detail::kernel_pair, \
          ::boost::mp11::mp_list<KerntabN, decltype((__VA_ARGS__)(::std::declval<KerntabX>()...))>*...); \
    }; \
    KERNTAB_DETAIL_SHORTCUTS_##Kind(names, parameters, bare, packs, id, Signature, __VA_ARGS__) \
    template <template <class...> class KerntabF, KERNTAB_DETAIL_OPEN parameters> \
    static KerntabF<KERNTAB_DETAIL_OPEN names> kerntab_deduce(Placement (*) KERNTAB_DETAIL_INPUTS Signature); \
  };
#define KERNTAB_DETAIL_IS_EMPTY(...) (true __VA_OPT__(&& false))
#define KERNTAB_DETAIL_INPUTS(start, ...) KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_KEEP_GROUP start, ~)
#define KERNTAB_DETAIL_KEEP_GROUP(...) ~, (__VA_ARGS__),
#define KERNTAB_DETAIL_NAME_LINE(Lines, id, item) , Lines::id
// clang-format on
