#pragma once

/// The preprocessor work behind the macros: walking a list, and splitting its items at commas.

// Or g++ would list every one of these macros under each error in a user's row.
#pragma GCC system_header

// clang-format off
#define KERNTAB_DETAIL_OPEN(...) __VA_ARGS__
#define KERNTAB_DETAIL_TEXT(...) #__VA_ARGS__
#define KERNTAB_DETAIL_APPLY(M, ...) M(__VA_ARGS__)
#define KERNTAB_DETAIL_FIRST(a, ...) a
#define KERNTAB_DETAIL_SECOND(a, b, ...) b
#define KERNTAB_DETAIL_THIRD(a, b, c, ...) c
#define KERNTAB_DETAIL_CHOOSE(...) KERNTAB_DETAIL_SECOND(__VA_ARGS__)
#define KERNTAB_DETAIL_CHOOSE_THIRD(...) KERNTAB_DETAIL_THIRD(__VA_ARGS__)

// EACH(M, Context, items...) expands to M(Context, id, item) for each item, with a distinct `id`
// token. Most lists are short, so it takes four items one by one and then sixteen a step. Recursion
// by rescanning would cost more, and bury every error in notes.
#define KERNTAB_DETAIL_EACH(M, C, ...) __VA_OPT__(KERNTAB_DETAIL_EACH_0(M, C, __VA_ARGS__))
#define KERNTAB_DETAIL_EACH_0(M, C, a, ...) KERNTAB_DETAIL_ITEM(M, C, kerntab_0, a) __VA_OPT__(KERNTAB_DETAIL_EACH_1(M, C, __VA_ARGS__))
#define KERNTAB_DETAIL_EACH_1(M, C, a, ...) KERNTAB_DETAIL_ITEM(M, C, kerntab_1, a) __VA_OPT__(KERNTAB_DETAIL_EACH_2(M, C, __VA_ARGS__))
#define KERNTAB_DETAIL_EACH_2(M, C, a, ...) KERNTAB_DETAIL_ITEM(M, C, kerntab_2, a) __VA_OPT__(KERNTAB_DETAIL_EACH_3(M, C, __VA_ARGS__))
#define KERNTAB_DETAIL_EACH_3(M, C, a, ...) KERNTAB_DETAIL_ITEM(M, C, kerntab_3, a) __VA_OPT__(KERNTAB_DETAIL_STEP_0(M, C, __VA_ARGS__,,,,,,,,,,,,,,,,,,,))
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
#define KERNTAB_DETAIL_IF_ANY(step, ...) KERNTAB_DETAIL_SECOND(__VA_OPT__(~,) step, KERNTAB_DETAIL_STOP, ~)
#define KERNTAB_DETAIL_STOP(...)
#define KERNTAB_DETAIL_STEP_0(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_0_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_1, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_1(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_1_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_2, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_2(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_2_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_3, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_3(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_3_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_4, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_4(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_4_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_5, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_5(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_5_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_6, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_6(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_6_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_7, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_7(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_7_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_8, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_8(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_8_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_9, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_9(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_9_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_10, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_10(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_10_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_11, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_11(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_11_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_12, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_12(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_12_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_13, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_13(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_13_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_14, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_14(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_14_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_15, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_15(M, C, ...) KERNTAB_DETAIL_SIXTEEN(M, C, kerntab_15_, __VA_ARGS__) KERNTAB_DETAIL_NEXT(KERNTAB_DETAIL_STEP_16, __VA_ARGS__)(M, C, KERNTAB_DETAIL_REST(__VA_ARGS__))
#define KERNTAB_DETAIL_STEP_16(...) static_assert(false, "kerntab: a table holds at most 256 rows; split it in two");

// BY_FORM(M, Context, id, item) expands to M_1(Context, id, item, (inside), after) for the item
// `(inside) after`, and to M_0 with the same parameters for an item that starts otherwise.
#define KERNTAB_DETAIL_BY_FORM(M, C, id, item) KERNTAB_DETAIL_FORM_OF(M, C, id, item, KERNTAB_DETAIL_APART item, 0, (), , ~)
#define KERNTAB_DETAIL_APART(...) ~, 1, (__VA_ARGS__),
#define KERNTAB_DETAIL_FORM_OF(...) KERNTAB_DETAIL_PICK_FORM(__VA_ARGS__)
#define KERNTAB_DETAIL_PICK_FORM(M, C, id, item, unused, form, inside, after, ...) M##_##form(C, id, item, inside, after)

// SHIFT(Found, (passed), piece, more...) moves `piece` into `passed` unless `Found(piece, more...)`
// expands to FOUND. Each step costs time, so a search takes a few before it takes 256.
#define KERNTAB_DETAIL_SHIFT(...) KERNTAB_DETAIL_SHIFT_ONE(__VA_ARGS__)
#define KERNTAB_DETAIL_SHIFT_ONE(Found, passed, ...) KERNTAB_DETAIL_CHOOSE(Found(__VA_ARGS__), KERNTAB_DETAIL_MOVE, ~)(passed, __VA_ARGS__)
#define KERNTAB_DETAIL_KEEP(...) __VA_ARGS__
#define KERNTAB_DETAIL_MOVE(passed, piece, ...) (KERNTAB_DETAIL_OPEN passed, piece), __VA_ARGS__
#define KERNTAB_DETAIL_SHIFT_4(F, ...) KERNTAB_DETAIL_SHIFT(F, KERNTAB_DETAIL_SHIFT(F, KERNTAB_DETAIL_SHIFT(F, KERNTAB_DETAIL_SHIFT(F, __VA_ARGS__))))
#define KERNTAB_DETAIL_SHIFT_16(F, ...) KERNTAB_DETAIL_SHIFT_4(F, KERNTAB_DETAIL_SHIFT_4(F, KERNTAB_DETAIL_SHIFT_4(F, KERNTAB_DETAIL_SHIFT_4(F, __VA_ARGS__))))
#define KERNTAB_DETAIL_SHIFT_64(F, ...) KERNTAB_DETAIL_SHIFT_16(F, KERNTAB_DETAIL_SHIFT_16(F, KERNTAB_DETAIL_SHIFT_16(F, KERNTAB_DETAIL_SHIFT_16(F, __VA_ARGS__))))
#define KERNTAB_DETAIL_SHIFT_256(F, ...) KERNTAB_DETAIL_SHIFT_64(F, KERNTAB_DETAIL_SHIFT_64(F, KERNTAB_DETAIL_SHIFT_64(F, KERNTAB_DETAIL_SHIFT_64(F, __VA_ARGS__))))

// SEEK(Found, (passed), pieces...) shifts until the piece is found.
#define KERNTAB_DETAIL_SEEK(F, ...) KERNTAB_DETAIL_THEN(KERNTAB_DETAIL_SHIFT_256, F, KERNTAB_DETAIL_THEN(KERNTAB_DETAIL_SHIFT_4, F, KERNTAB_DETAIL_SHIFT(F, __VA_ARGS__)))
#define KERNTAB_DETAIL_THEN(...) KERNTAB_DETAIL_UNLESS_FOUND(__VA_ARGS__)
#define KERNTAB_DETAIL_UNLESS_FOUND(Shift, Found, passed, ...) \
  KERNTAB_DETAIL_CHOOSE_THIRD(Found(__VA_ARGS__), ~, Shift, ~)(Found, passed, __VA_ARGS__)
#define KERNTAB_DETAIL_FOUND ~, KERNTAB_DETAIL_KEEP, KERNTAB_DETAIL_STAY
#define KERNTAB_DETAIL_STAY(Found, ...) __VA_ARGS__

// LAST_FIRST(pieces...) expands to the last of two or more pieces, and then the others.
#define KERNTAB_DETAIL_LAST_FIRST(a, ...) KERNTAB_DETAIL_LAST_OF(a, __VA_ARGS__)
#define KERNTAB_DETAIL_LAST_OF(a, b, ...) KERNTAB_DETAIL_LAST_OF_TWO##__VA_OPT__(_OR_MORE)(a, b, __VA_ARGS__)
#define KERNTAB_DETAIL_LAST_OF_TWO(a, b, ...) b, a
#define KERNTAB_DETAIL_LAST_OF_TWO_OR_MORE(a, ...) KERNTAB_DETAIL_APPLY(KERNTAB_DETAIL_SWAP, KERNTAB_DETAIL_SEEK(KERNTAB_DETAIL_IS_LAST, (a), __VA_ARGS__))
#define KERNTAB_DETAIL_SWAP(passed, last) last, KERNTAB_DETAIL_OPEN passed
#define KERNTAB_DETAIL_IS_LAST(piece, ...) KERNTAB_DETAIL_FOUND##__VA_OPT__(_NOTHING)
// clang-format on
