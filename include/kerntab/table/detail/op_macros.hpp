#pragma once

/// What KERNTAB_OP makes of each attribute.

#include <kerntab/table/detail/preprocessor.hpp>
#include <kerntab/table/fields.hpp>
#include <type_traits>

#pragma GCC system_header  // See preprocessor.hpp.

namespace kerntab::detail {

/// Lets a macro put a comma before every field.
template <class Ignored, class... Fields>
using fields_after = fields<Fields...>;

}  // namespace kerntab::detail

// clang-format off

// ATTRIBUTE((M, Rest, Op), id, item) expands to M(Op, (= default), name, type). A default such as
// `= {1, 2}` is cut at its commas, and each later piece expands to Rest(piece).
#define KERNTAB_DETAIL_ATTRIBUTE(C, id, item) KERNTAB_DETAIL_BY_FORM(KERNTAB_DETAIL_ATTRIBUTE, C, id, item)
#define KERNTAB_DETAIL_ATTRIBUTE_0(C, id, item, ...) KERNTAB_DETAIL_SECOND C (item)
#define KERNTAB_DETAIL_ATTRIBUTE_1(C, id, item, inside, ...) \
  KERNTAB_DETAIL_ATTRIBUTE_SPLIT(KERNTAB_DETAIL_OPEN C, (__VA_ARGS__), KERNTAB_DETAIL_LAST_FIRST inside)
#define KERNTAB_DETAIL_ATTRIBUTE_SPLIT(...) KERNTAB_DETAIL_ATTRIBUTE_MADE(__VA_ARGS__)
#define KERNTAB_DETAIL_ATTRIBUTE_MADE(M, Rest, ...) M(__VA_ARGS__)
#define KERNTAB_DETAIL_CONTINUE(piece) , piece
#define KERNTAB_DETAIL_IGNORE(piece)

// HAS_NAME(~, id, item) expands to `&& false` for an attribute that is one piece, as `(int axis)` is.
#define KERNTAB_DETAIL_HAS_NAME(C, id, item) KERNTAB_DETAIL_BY_FORM(KERNTAB_DETAIL_HAS_NAME, C, id, item)
#define KERNTAB_DETAIL_HAS_NAME_0(...)
#define KERNTAB_DETAIL_HAS_NAME_1(C, id, item, inside, ...) && KERNTAB_DETAIL_HAS_SECOND inside
#define KERNTAB_DETAIL_HAS_SECOND(first, ...) (false __VA_OPT__(|| true))

// The semicolon comes first, since more of the default may follow.
#define KERNTAB_DETAIL_MEMBER(Op, given, name, ...) ; ::std::type_identity_t<__VA_ARGS__> name KERNTAB_DETAIL_OPEN given
#define KERNTAB_DETAIL_FIELD(Op, given, name, ...) , ::kerntab::field<#name, &Op::name KERNTAB_DETAIL_HAS_DEFAULT given>
#define KERNTAB_DETAIL_HAS_DEFAULT(...) __VA_OPT__(, true)
#define KERNTAB_DETAIL_NAMED_MEMBER(Op, given, name, ...) \
  KERNTAB_DETAIL_MEMBER(Op, given, name, __VA_ARGS__) \
  KERNTAB_DETAIL_REQUIRED given (= ::kerntab::detail::left_out<KerntabOp, #name, __VA_ARGS__>::value())
#define KERNTAB_DETAIL_REQUIRED(...) KERNTAB_DETAIL_SECOND(__VA_OPT__(~,) KERNTAB_DETAIL_STOP, KERNTAB_DETAIL_OPEN, ~)
#define KERNTAB_DETAIL_MOVE_MEMBER(Op, given, name, ...) static_cast<decltype(name)&&>(name),

// What `.with({...})` takes: the op's members, of which those without a default cannot be left out.
#define KERNTAB_DETAIL_NAMED(Op, ...) \
  template <class KerntabOp> \
  struct kerntab_named { \
    static_assert(true) KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_ATTRIBUTE, (KERNTAB_DETAIL_NAMED_MEMBER, KERNTAB_DETAIL_CONTINUE, Op), __VA_ARGS__); \
    KERNTAB_DETAIL_ANY_CALLEE KERNTAB_DETAIL_ANYWHERE constexpr KerntabOp kerntab_op() && { \
      return {KERNTAB_DETAIL_EACH(KERNTAB_DETAIL_ATTRIBUTE, (KERNTAB_DETAIL_MOVE_MEMBER, KERNTAB_DETAIL_IGNORE, Op), __VA_ARGS__)}; \
    } \
  };
// clang-format on
