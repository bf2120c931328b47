#pragma once

/// The preprocessor work behind macros.hpp: walking a list, and splitting its items at commas.

// clang-format off
#define KERNTAB_DETAIL_OPEN(...) __VA_ARGS__
#define KERNTAB_DETAIL_SIXTH(a, b, c, d, e, f, ...) f
#define KERNTAB_DETAIL_SECOND(...) KERNTAB_DETAIL_SECOND_OF(__VA_ARGS__)
#define KERNTAB_DETAIL_SECOND_OF(a, b, ...) b

// EACH(M, Context, items...) expands to M(Context, id, (item)) for each item, with a distinct `id`
// token. It takes sixteen items a step: recursion by rescanning would bury every error in notes.
#define KERNTAB_DETAIL_EACH(M, C, ...) KERNTAB_DETAIL_STEP_0(M, C, __VA_ARGS__,,,,,,,,,,,,,,,,,,,)
#define KERNTAB_DETAIL_ITEM(M, C, id, ...) __VA_OPT__(M(C, id, __VA_ARGS__))
#define KERNTAB_DETAIL_REST(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) __VA_ARGS__,,,,,,,,,,,,,,,,
#define KERNTAB_DETAIL_SIXTEEN(M, C, step, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...) \
  KERNTAB_DETAIL_ITEM(M, C, step##0, a) KERNTAB_DETAIL_ITEM(M, C, step##1, b) \
  KERNTAB_DETAIL_ITEM(M, C, step##2, c) KERNTAB_DETAIL_ITEM(M, C, step##3, d) \
  KERNTAB_DETAIL_ITEM(M, C, step##4, e) KERNTAB_DETAIL_ITEM(M, C, step##5, f) \
  KERNTAB_DETAIL_ITEM(M, C, step##6, g) KERNTAB_DETAIL_ITEM(M, C, step##7, h) \
  KERNTAB_DETAIL_ITEM(M, C, step##8, i) KERNTAB_DETAIL_ITEM(M, C, step##9, j) \
  KERNTAB_DETAIL_ITEM(M, C, step##10, k) KERNTAB_DETAIL_ITEM(M, C, step##11, l) \
  KERNTAB_DETAIL_ITEM(M, C, step##12, m) KERNTAB_DETAIL_ITEM(M, C, step##13, n) \
  KERNTAB_DETAIL_ITEM(M, C, step##14, o) KERNTAB_DETAIL_ITEM(M, C, step##15, p)
#define KERNTAB_DETAIL_NEXT(step, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, ...) KERNTAB_DETAIL_IF_ANY(step, q r)
#define KERNTAB_DETAIL_IF_ANY(step, ...) KERNTAB_DETAIL_SECOND_OF(__VA_OPT__(~,) step, KERNTAB_DETAIL_STOP, ~)
#define KERNTAB_DETAIL_STOP(...)
#define KERNTAB_DETAIL_STEP_0(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k0_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_1, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_1(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k1_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_2, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_2(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k2_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_3, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_3(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k3_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_4, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_4(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k4_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_5, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_5(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k5_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_6, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_6(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k6_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_7, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_7(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k7_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_8, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_8(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k8_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_9, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_9(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k9_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_10, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_10(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k10_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_11, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_11(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k11_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_12, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_12(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k12_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_13, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_13(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k13_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_14, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_14(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k14_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_15, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_15(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, k15_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_16, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_16(...) static_assert(false, "kerntab: a table holds at most 256 rows; split it in two");

// SPLIT_ROW(M, C, id, placement, signature, kind, kernel) expands to
// M(C, id, placement, kind, (signature), kernel). Template arguments in the output and the kernel
// may hold bare commas, so a row of more than four pieces is searched for its kind.
#define KERNTAB_DETAIL_SPLIT_ROW(M, C, id, ...) KERNTAB_DETAIL_ROW_BY_LENGTH(M, C, id, __VA_ARGS__)
#define KERNTAB_DETAIL_ROW_BY_LENGTH(M, C, id, P, signature, K, F, ...) \
  KERNTAB_DETAIL_ROW_SHORT##__VA_OPT__(_NOT)(M, C, id, P, (signature), K, F __VA_OPT__(,) __VA_ARGS__)
#define KERNTAB_DETAIL_ROW_SHORT(M, C, id, P, signature, K, ...) M(C, id, P, K, signature, __VA_ARGS__)
#define KERNTAB_DETAIL_IS_KIND_runtime ~, KERNTAB_DETAIL_ROW_SHORT
#define KERNTAB_DETAIL_IS_KIND_concrete ~, KERNTAB_DETAIL_ROW_SHORT
#define KERNTAB_DETAIL_IS_KIND_hybrid ~, KERNTAB_DETAIL_ROW_SHORT
#define KERNTAB_DETAIL_IS_KIND_transparent ~, KERNTAB_DETAIL_ROW_SHORT
#define KERNTAB_DETAIL_ROW_SHORT_NOT(M, C, id, P, signature, K, ...) \
  KERNTAB_DETAIL_SECOND(KERNTAB_DETAIL_IS_KIND_##K, KERNTAB_DETAIL_JOIN_1, ~)(M, C, id, P, signature, K, __VA_ARGS__)
#define KERNTAB_DETAIL_JOIN_1(M, C, id, P, signature, more, ...) \
  KERNTAB_DETAIL_SEEK_1(M, C, id, P, (KERNTAB_DETAIL_OPEN signature, more), __VA_ARGS__)
#define KERNTAB_DETAIL_SEEK_1(M, C, id, P, signature, K, ...) \
  KERNTAB_DETAIL_SECOND(KERNTAB_DETAIL_IS_KIND_##K, KERNTAB_DETAIL_JOIN_2, ~)(M, C, id, P, signature, K, __VA_ARGS__)
#define KERNTAB_DETAIL_JOIN_2(M, C, id, P, signature, more, ...) \
  KERNTAB_DETAIL_SEEK_2(M, C, id, P, (KERNTAB_DETAIL_OPEN signature, more), __VA_ARGS__)
#define KERNTAB_DETAIL_SEEK_2(M, C, id, P, signature, K, ...) \
  KERNTAB_DETAIL_SECOND(KERNTAB_DETAIL_IS_KIND_##K, KERNTAB_DETAIL_JOIN_3, ~)(M, C, id, P, signature, K, __VA_ARGS__)
#define KERNTAB_DETAIL_JOIN_3(M, C, id, P, signature, more, ...) \
  KERNTAB_DETAIL_ROW_SHORT(M, C, id, P, (KERNTAB_DETAIL_OPEN signature, more), __VA_ARGS__)

// SPLIT_FIELD(M, C, type, name) expands to M(C, name, type). The type may hold three bare commas.
#define KERNTAB_DETAIL_SPLIT_FIELD(M, C, ...) \
  KERNTAB_DETAIL_SIXTH(__VA_ARGS__, KERNTAB_DETAIL_FIELD_3, KERNTAB_DETAIL_FIELD_2, \
                       KERNTAB_DETAIL_FIELD_1, KERNTAB_DETAIL_FIELD_0, ~, ~)(M, C, __VA_ARGS__)
#define KERNTAB_DETAIL_FIELD_0(M, C, a, name) M(C, name, a)
#define KERNTAB_DETAIL_FIELD_1(M, C, a, b, name) M(C, name, a, b)
#define KERNTAB_DETAIL_FIELD_2(M, C, a, b, c, name) M(C, name, a, b, c)
#define KERNTAB_DETAIL_FIELD_3(M, C, a, b, c, d, name) M(C, name, a, b, c, d)
// clang-format on
