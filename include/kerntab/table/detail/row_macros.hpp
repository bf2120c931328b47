#pragma once

/// What KERNTAB_KERNELS and KERNTAB_FAMILY make of each row.

#include <kerntab/table/detail/device_check.hpp>
#include <kerntab/table/detail/preprocessor.hpp>
#include <kerntab/table/detail/unread_rows.hpp>
#include <kerntab/table/row.hpp>
#include <utility>

#pragma GCC system_header  // See preprocessor.hpp.

namespace kerntab::detail {

inline constexpr mp::mp_list<>* no_types = nullptr;

template <class Type>
std::true_type is_a_type();
template <const auto& Object>
std::false_type is_a_type();

}  // namespace kerntab::detail

// clang-format off

#define KERNTAB_DETAIL_NAMES_AN_OP(Op) \
  static_assert(decltype(::kerntab::detail::is_a_type<Op>())::value, \
                "kerntab: a table names the op's struct, which is the first name in KERNTAB_OP, and not its callable")

// ROW((Declare, more...), id, item) expands to
// Declare((Declare, more...), id, placement, (signature), kind, kernel), or to an error.
#define KERNTAB_DETAIL_ROW(C, id, item) KERNTAB_DETAIL_ROW_FORM(C, id, KERNTAB_DETAIL_APART item, 0, , ~)
#define KERNTAB_DETAIL_ROW_FORM(C, id, ...) KERNTAB_DETAIL_PICK_ROW(C, id, __VA_ARGS__)
#define KERNTAB_DETAIL_PICK_ROW(C, id, unused, form, inside, after, ...) KERNTAB_DETAIL_ROW_##form(C, id, inside, after)
#define KERNTAB_DETAIL_ROW_0(C, id, ...) \
  KERNTAB_DETAIL_UNREAD(id, each_row_and_requires_clause_needs_parentheses, \
                        "each row goes in parentheses, and so does a requires clause that has commas", "")
#define KERNTAB_DETAIL_ROW_1(C, id, inside, ...) KERNTAB_DETAIL_PIECES##__VA_OPT__(_AND_MORE)(C, id, KERNTAB_DETAIL_OPEN inside)
#define KERNTAB_DETAIL_PIECES_AND_MORE(C, id, ...) \
  KERNTAB_DETAIL_UNREAD(id, comma_is_missing_after_row, "a comma is missing after the row ", KERNTAB_DETAIL_TEXT(__VA_ARGS__))

// Template arguments in the output and the kernel may hold bare commas, so the pieces of a row are
// searched for its kind. It is usually the third.
#define KERNTAB_DETAIL_PIECES(C, id, ...) KERNTAB_DETAIL_COUNT(C, id, __VA_ARGS__)
#define KERNTAB_DETAIL_COUNT(C, id, P, start, ...) KERNTAB_DETAIL_SHORT##__VA_OPT__(_NOT)(C, id, P, (start), __VA_ARGS__)
#define KERNTAB_DETAIL_SHORT_NOT(C, id, P, signature, K, ...) \
  KERNTAB_DETAIL_CHOOSE(KERNTAB_DETAIL_IS_KIND_##K, KERNTAB_DETAIL_LONG_OUTPUT, ~)(C, id, P, signature, K, __VA_ARGS__)
#define KERNTAB_DETAIL_IS_KIND_runtime ~, KERNTAB_DETAIL_SPLIT
#define KERNTAB_DETAIL_IS_KIND_concrete ~, KERNTAB_DETAIL_SPLIT
#define KERNTAB_DETAIL_IS_KIND_hybrid ~, KERNTAB_DETAIL_SPLIT
#define KERNTAB_DETAIL_IS_KIND_transparent ~, KERNTAB_DETAIL_SPLIT
#define KERNTAB_DETAIL_IS_KIND_ ~, KERNTAB_DETAIL_SPLIT  // No piece is left.

#define KERNTAB_DETAIL_LONG_OUTPUT(C, id, P, signature, K, ...) \
  KERNTAB_DETAIL_SPLIT_LONG(C, id, P, KERNTAB_DETAIL_SEEK(KERNTAB_DETAIL_AT_KIND, signature, K, __VA_ARGS__))
#define KERNTAB_DETAIL_AT_KIND(K, ...) KERNTAB_DETAIL_CHOOSE_THIRD(KERNTAB_DETAIL_IS_KIND_##K, KERNTAB_DETAIL_YES, KERNTAB_DETAIL_NO, ~)()
#define KERNTAB_DETAIL_YES() KERNTAB_DETAIL_FOUND
#define KERNTAB_DETAIL_NO() ~
#define KERNTAB_DETAIL_SPLIT_LONG(...) KERNTAB_DETAIL_SPLIT(__VA_ARGS__)

#define KERNTAB_DETAIL_SPLIT(C, id, P, signature, K, ...) \
  KERNTAB_DETAIL_CHOOSE(__VA_OPT__(KERNTAB_DETAIL_IF_INPUTS(C, KERNTAB_DETAIL_OPEN signature)), KERNTAB_DETAIL_SHORT, ~)(C, id, P, signature, K, __VA_ARGS__)
#define KERNTAB_DETAIL_IF_INPUTS(C, ...) ~, KERNTAB_DETAIL_PICK_DECLARER(__VA_ARGS__, ~)(C)
#define KERNTAB_DETAIL_PICK_DECLARER(...) KERNTAB_DETAIL_BY_START(__VA_ARGS__)
#define KERNTAB_DETAIL_BY_START(start, ...) KERNTAB_DETAIL_APPLY(KERNTAB_DETAIL_DECLARER, KERNTAB_DETAIL_APART start, 0, ~)
#define KERNTAB_DETAIL_DECLARER(unused, has_parentheses, ...) KERNTAB_DETAIL_DECLARER_##has_parentheses
#define KERNTAB_DETAIL_DECLARER_0(C) KERNTAB_DETAIL_SHORT
#define KERNTAB_DETAIL_DECLARER_1(C) KERNTAB_DETAIL_HEAD C
#define KERNTAB_DETAIL_HEAD(M, ...) M
#define KERNTAB_DETAIL_SHORT(C, id, P, signature, ...) \
  KERNTAB_DETAIL_UNREAD(id, row_needs_placement_signature_kind_and_kernel, \
                        "write a row as (Placement, (Inputs) -> Output, kind, kernel), where the kind is runtime, " \
                        "concrete, hybrid or transparent; found ", #P ", " KERNTAB_DETAIL_TEXT signature)

// The members that make a struct call the kernel. A named struct is the same type in every
// translation unit, which a lambda is not. The parentheses around the kernel stop argument-dependent
// lookup from replacing it. `KerntabB` and `kerntab_cast` are for narrowing.hpp. The result is a
// parameter because g++ 12 cannot mangle some kernels into a return type. Every token here is parsed
// once per row, and shows in build times.
#define KERNTAB_DETAIL_CALLS(...) \
  template <class... KerntabB, class... KerntabL, class... KerntabX> \
  static auto kerntab_try(::boost::mp11::mp_list<KerntabL...>*, KerntabX&&... kerntab_x) \
      -> decltype((__VA_ARGS__)(static_cast<KerntabX&&>(kerntab_x)..., {::std::declval<KerntabB>()}..., ::std::declval<KerntabL>()...)); \
  using kerntab_from_macro = void; \
  KERNTAB_DETAIL_FOR_CLANG(__VA_ARGS__) \
  KERNTAB_DETAIL_ANY_CALLEE template <class... KerntabX, class KerntabR = KERNTAB_DETAIL_RESULT> \
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr KerntabR operator()(KerntabX&&... kerntab_x) const \
      noexcept(noexcept((__VA_ARGS__)(static_cast<KerntabX&&>(kerntab_x)...))) { \
    KERNTAB_DETAIL_REFUSE_HOST_KERNEL \
    return (__VA_ARGS__)(static_cast<KerntabX&&>(kerntab_x)...); \
  } \
  KERNTAB_DETAIL_ADDRESS(__VA_ARGS__) \
  template <class KerntabF> using kerntab_cast = decltype(static_cast<KerntabF>(__VA_ARGS__));

// A kernel may be a lambda, which each compiler takes in only one of these two ways. For
// `kerntab_inlined`, see `inlined`.
#ifdef __clang__
#define KERNTAB_DETAIL_RESULT kerntab_result<KerntabX...>
#define KERNTAB_DETAIL_FOR_CLANG(...) \
  template <class... KerntabX> using kerntab_result = decltype((__VA_ARGS__)(::std::declval<KerntabX>()...)); \
  template <class... KerntabX> [[gnu::always_inline, gnu::flatten]] \
  static constexpr decltype(auto) kerntab_inlined(KerntabX&&... kerntab_x) { \
    return (__VA_ARGS__)(static_cast<KerntabX&&>(kerntab_x)...); \
  }
#else
#define KERNTAB_DETAIL_RESULT decltype(kerntab_try(::kerntab::detail::no_types, ::std::declval<KerntabX>()...))
#define KERNTAB_DETAIL_FOR_CLANG(...)
#endif

#define KERNTAB_DETAIL_PLAIN_ROW(C, id, Placement, Signature, Kind, ...) \
  struct id { \
    [[maybe_unused]] static constexpr const char* kerntab_spelling = #Placement "\n" #__VA_ARGS__ "\n" KERNTAB_DETAIL_TEXT Signature; \
    KERNTAB_DETAIL_CALLS(__VA_ARGS__) \
  }; \
  using id##_row = ::kerntab::row<Placement, auto KERNTAB_DETAIL_OPEN Signature, ::kerntab::kind::Kind, id>;
#define KERNTAB_DETAIL_NAME_ROW(Kernels, id, item) , Kernels::id##_row
// clang-format on
