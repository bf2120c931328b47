// Ordinary mistakes, each compiled with its macro defined; see support/compile_errors.py.

#include <kerntab/core.hpp>

struct Cpu {};
struct Avx2 {};
template <class T>
struct Cell {};
using Numbers = kerntab::types<short, int>;

KERNTAB_OP(Affine, affine, (int, scale), (int, shift) = 0);
KERNTAB_OP(Mix, mix);

template <class Out>
Out anything(auto& /*session*/, auto&&... /*rest*/) {
  return {};
}
inline int no_session(Cpu, char /*x*/) { return 0; }
short narrow(auto& /*session*/, Cpu, short x) { return x; }
int& change(auto& /*session*/, Cpu, int& x) { return x; }

// clang-format off
KERNTAB_KERNELS(AffineRows, Affine,
  (Cpu, (Cell<int>) -> int, runtime, anything<int>),
  (Cpu, (double) -> int, runtime, anything<int>),
);
KERNTAB_FAMILY(MixRows, Mix, ((A, Numbers), (B, Numbers)) requires (sizeof(A) <= sizeof(B)),
  (Cpu, (Cell<A>, Cell<B>) -> B, runtime, anything<B>),
  (Cpu, (bool, kerntab::opt<A>) -> int, runtime, anything<int>),
  (Cpu, (Cell<A>) -> Cell<B>, runtime, anything<Cell<B>>),
);
KERNTAB_KERNELS(ChangeRows, Mix, (Cpu, (kerntab::mut<int>) -> int&, runtime, change));

#if defined(NO_KIND)  // 15 lines: (write a row as|row_needs_placement_signature_kind_and_kernel).*Cpu, \(char\) -> int
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int, anything<int>));
#elif defined(NO_KERNEL)  // 15 lines: (write a row as|row_needs_placement_signature_kind_and_kernel).*Cpu, \(char\) -> int
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int, runtime));
#elif defined(NO_KIND_OR_KERNEL)  // 15 lines: (write a row as|row_needs_placement_signature_kind_and_kernel).*Cpu, \(char\) -> int
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int));
#elif defined(INPUTS_WITHOUT_PARENTHESES)  // 15 lines: (write a row as|row_needs_placement_signature_kind_and_kernel).*Cpu, char -> int
KERNTAB_KERNELS(More, Mix, (Cpu, char -> int, runtime, anything<int>));
#elif defined(ATTRIBUTE_WITHOUT_COMMA)  // write each attribute as \(type, name\)
KERNTAB_OP(Other, other, (int axis));
#elif defined(CALLABLE_FOR_THE_OP)  // a table names the op's struct
KERNTAB_KERNELS(More, mix, (Cpu, (char) -> int, runtime, anything<int>));
#elif defined(OP_IN_A_REGISTRY)  // 20 lines, 180 with clang: a registry is made of tables
using More = Mix;
#elif defined(NARROWING_AT_A_CALL)  // 15 lines, 20 with clang: kernel_narrows_input<Mix, Cpu, short( int)? ?\(double\), 0>
KERNTAB_KERNELS(More, Mix, (Cpu, (double) -> short, runtime, narrow));
#define CALL mix(session, Cpu{}, 0.5)
#elif defined(NARROWING_BEFORE_A_DEDUCED_INPUT)  // 15 lines, 20 with clang: kernel_narrows_input<Mix, Cpu, int ?\(double, char\), 0>
int narrow_first(auto& /*session*/, Cpu, int x, auto /*later*/) { return x; }
KERNTAB_KERNELS(More, Mix, (Cpu, (double, char) -> int, runtime, narrow_first));
#define CALL mix(session, Cpu{}, 0.5, 'c')
#elif defined(NARROWING_IN_A_FALLBACK)  // 15 lines, 20 with clang: kernel_narrows_input<Mix, Fast, short( int)? ?\(double\), 0>
struct Fast : Cpu {};
KERNTAB_KERNELS(Slow, Mix, (Cpu, (double) -> short, runtime, narrow));
using More = kerntab::with_fallback<Slow, Fast, Cpu>;
#define CALL mix(session, Fast{}, 0.5)
#elif defined(NO_COMMA)  // 15 lines: comma.is.missing.after.*Cpu, \(char\)
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int, runtime, anything<int>) (Cpu, (long) -> int, runtime, anything<int>));
#elif defined(NO_PARENTHESES)  // each.row.*parentheses
KERNTAB_KERNELS(More, Mix, Cpu, (char) -> int, runtime, anything<int>);
#elif defined(FAMILY_WITHOUT_KIND)  // 15 lines: (write a row as|row_needs_placement_signature_kind_and_kernel).*Cpu, \(T\*\) -> int
KERNTAB_FAMILY(More, Mix, ((T, Numbers)), (Cpu, (T*) -> int, anything<int>));
#elif defined(FAMILY_WITHOUT_COMMA)  // 15 lines: comma.is.missing.after.*Cpu, \(T\*\)
KERNTAB_FAMILY(More, Mix, ((T, Numbers)), (Cpu, (T*) -> int, runtime, anything<int>) (Cpu, (T**) -> int, runtime, anything<int>));
#elif defined(SINGLE_PARENTHESES)  // 15 lines: write a family's variables as \(\(T, List\)\)
KERNTAB_FAMILY(More, Mix, (T, Numbers), (Cpu, (T*) -> int, runtime, anything<int>));
#elif defined(BARE_COMMA_IN_REQUIRES)  // requires.clause
KERNTAB_FAMILY(More, Mix, ((T, Numbers)) requires std::is_same_v<T, int>, (Cpu, (T*) -> int, runtime, anything<int>));
#elif defined(TYPE_FOR_A_LIST)  // 15 lines: variable_needs_a_list_of_types<.*"T".*int
KERNTAB_FAMILY(More, Mix, ((T, int)), (Cpu, (T*) -> int, runtime, anything<int>));
#elif defined(NO_SESSION_PARAMETER)  // 15 lines, 20 with clang: kernel_needs_session_parameter<Mix, Cpu, int ?\(char\)>
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int, runtime, no_session));
#define CALL mix(session, Cpu{}, 'c')
#elif defined(NO_SESSION_PARAMETER_VERIFIED)  // 15 lines: kernel_needs_session_parameter<Mix, Cpu, int ?\(char\)>
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int, runtime, no_session));
#define VERIFY
#elif defined(NARROWING)  // 15 lines: kernel_narrows_input<Mix, Cpu, short( int)? ?\(double\), 0>
KERNTAB_KERNELS(More, Mix, (Cpu, (double) -> short, runtime, narrow));
#define VERIFY
#elif defined(NARROWING_IN_A_FAMILY)  // 15 lines, 20 with clang: kernel_narrows_input<Mix, Cpu, short( int)? ?\(.*unsigned.*\), 0>
KERNTAB_FAMILY(More, Mix, ((T, kerntab::types<short, unsigned short>)), (Cpu, (T) -> short, runtime, narrow));
#define VERIFY
#elif defined(NARROWING_IN_FIRST_OF)  // 15 lines, 20 with clang: kernel_narrows_input<Mix, Cpu, short( int)? ?\(double\), 0>
short narrow_plainly(const kerntab::session_base& /*session*/, Cpu, short x) { return x; }
KERNTAB_KERNELS(More, Mix, (Cpu, (double) -> short, runtime,
  kerntab::first_of(kerntab::when([](auto&&...) { return true; }, [](auto&&...) { return short{}; }),
                    kerntab::when([](auto&&...) { return true; }, narrow_plainly), [](auto&&...) { return short{}; })));
#define VERIFY
#elif defined(NARROWING_WITHOUT_MACROS)  // 15 lines, 20 with clang: kernel_narrows_input<Mix, Cpu, int ?\(char, long( int)?\), 1>
struct narrow_second { int operator()(auto&, Cpu, auto, int y) const { return y; } };
struct More : kerntab::table<Mix, kerntab::row<Cpu, int(char, long), kerntab::kind::runtime, narrow_second>> {};
#define VERIFY
#elif defined(REFERENCE_TO_A_TEMPORARY)  // 15 lines, 20 with clang: kernel_returns_wrong_type<Mix, Cpu, const int ?& ?\(char\), int>
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> const int&, runtime, anything<int>));
#define CALL mix(session, Cpu{}, 'c')
#elif defined(CLASH_AT_A_CALL)  // 15 lines: duplicate_row<Mix, Cpu, int ?\(Cell<int>, Cell<int> ?\)>
KERNTAB_KERNELS(More, Mix, (Cpu, (Cell<int>, Cell<int>) -> int, runtime, anything<int>));
#define CALL mix(session, Cpu{}, Cell<int>{}, Cell<int>{})
#elif defined(CLASH_VERIFIED)  // 15 lines: duplicate_row<Mix, Cpu, int ?\(Cell<int>, Cell<int> ?\)>
KERNTAB_KERNELS(More, Mix, (Cpu, (Cell<int>, Cell<int>) -> int, runtime, anything<int>));
#define VERIFY
#elif defined(CLASH_WITHIN_A_FAMILY)  // 15 lines: duplicate_row<Mix, Cpu, int ?\(char\)>
template <class T> int depends(auto&, Cpu, char) { return sizeof(T); }
KERNTAB_FAMILY(More, Mix, ((T, Numbers)), (Cpu, (char) -> int, runtime, depends<T>));
#define CALL mix(session, Cpu{}, 'c')
#else
KERNTAB_KERNELS(More, Mix, (Cpu, (char) -> int, runtime, anything<int>));
#endif

using Kernels = kerntab::registry<AffineRows, MixRows, ChangeRows, More>;
using Session = kerntab::eager_session<Kernels>;

#if defined(FALLBACK_DOES_NOT_CONVERT)  // 15 lines: a placement must convert to its fallback
struct Tuned : kerntab::with_fallback<Kernels, Avx2, Cpu> {};
#elif defined(WITHOUT_NOTHING)  // 15 lines: this removes no rows
struct Fewer : kerntab::without<Kernels, Affine, Avx2> {};
#elif defined(PLAIN_CLASH_OVER_A_LAYER)  // 15 lines: duplicate_row<Affine, Cpu, int ?\(double\)>
KERNTAB_KERNELS(Mine, Affine, (Cpu, (double) -> int, runtime, anything<int>));
struct Both : kerntab::registry<kerntab::overlay<Mine, Kernels>, kerntab::only<Kernels, Affine, Cpu, double>> {};
#elif defined(MISSING_ATTRIBUTE)  // 15 lines: missing_attribute<Affine, .*"shift"
#define CALL affine(session, Cpu{}, 2, Cell<int>{})
#elif defined(NO_ATTRIBUTES)  // 15 lines: missing_attribute<Affine, .*"scale"
#define CALL affine(session, Cpu{}, Cell<int>{})
#elif defined(INPUT_TAKEN_FOR_ATTRIBUTE)  // 15 lines: missing_attribute<Affine, .*"shift"
#define CALL affine(session, Cpu{}, 2, 0.5)
#elif defined(MISSING_ATTRIBUTE_WITH_AS)  // 15 lines: missing_attribute<Affine, .*"shift"
#define CALL affine.as<int>(session, Cpu{}, 2, Cell<int>{})
#elif defined(WRONG_ATTRIBUTE)  // 15 lines: wrong_type_for_attribute<Affine, .*"scale".*, Cpu>
#define CALL affine(session, Cpu{}, Cpu{}, 0, Cell<int>{})
#elif defined(NAME_LEFT_OUT)  // 15 lines, 26 with clang: missing_attribute<Affine, .*"scale"
#define CALL affine.with({.shift = 1})(session, Cpu{}, 0.5)
#elif defined(MISS_AFTER_WITH)  // 15 lines: no_kernel_for<Affine, Cpu, char>
#define CALL affine.with({.scale = 1})(session, Cpu{}, 'c')
#elif defined(NOT_IN_THE_LIST)  // 15 lines: variable_has_no_such_type<.*"B".*, char, .*no_kernel_for<Mix, Cpu, Cell<int>, Cell<char>
#define CALL mix(session, Cpu{}, Cell<int>{}, Cell<char>{})
#elif defined(NOT_IN_THE_LIST_WITH_AS)  // 15 lines: variable_has_no_such_type<.*"A".*, char, .*no_kernel_for<Mix, Cpu, Cell<int> ?\(Cell<char>\)
#define CALL mix.as<Cell<int>>(session, Cpu{}, Cell<char>{})
#elif defined(EXCLUDED)  // 15 lines: excluded_by_requires<.*no_kernel_for<Mix, Cpu, .*, int, short
#define CALL mix(session, Cpu{}, Cell<int>{}, Cell<short>{})
#elif defined(UNTYPED_ABSENCE)  // 15 lines: ambiguous_inputs_for<Mix, Cpu, bool, std::nullopt_t>
#define CALL mix(session, Cpu{}, true, std::nullopt)
#elif defined(TEMPORARY_FOR_MUT)  // 15 lines, 20 with clang: mut_input_needs_non_const_lvalue<Mix, Cpu, int ?& ?\(kerntab::mut<int>\)>
#define CALL mix(session, Cpu{}, 1)
#elif defined(CONST_FOR_MUT)  // 15 lines, 20 with clang: mut_input_needs_non_const_lvalue<Mix, Cpu
#define CALL mix(session, Cpu{}, std::as_const(x))
#elif defined(NO_SESSION)  // 15 lines: call_needs_a_session<Mix, Cpu>
#define CALL mix(Cpu{}, 'c')
#elif defined(POINTER_TO_THE_SESSION)  // 15 lines: call_needs_a_session<Affine, .*\*
#define CALL affine(&session, Cpu{}, 1, 2, 0.5)
#elif defined(PRIVATE_HOOK_IN_A_FINAL_CLASS)  // a final session needs a public around_call
class Guarded final : public Session { int around_call(auto&&) { return 0; } };
#define CALL mix(Guarded{}, Cpu{}, 'c')
#elif defined(HOOK_COPIES_A_REFERENCE)  // around_call must return decltype\(auto\)
struct Copying : Session { auto around_call(auto&& call) { return call(); } };
#define CALL mix(Copying{}, Cpu{}, x)
#elif defined(HOOK_WITHOUT_PARAMETER)  // write the session's hook as
struct Deaf : Session { void around_call() {} };
#define CALL mix(Deaf{}, Cpu{}, 'c')
#elif defined(MUT_IN_A_SYMBOLIC_SESSION)  // symbolic_session_cannot_change_mut_input<Mix, Cpu, int ?& ?\(kerntab::mut<int>\)>
#include <kerntab/session/symbolic.hpp>
void record(kerntab::symbolic_session<Kernels>& session, kerntab::symbolic<int> x) { mix(session, Cpu{}, x); }
#endif
// clang-format on

#if defined VERIFY
static_assert(kerntab::verify<Session>());
#endif

void calls(Session& session, int& x) {
#if defined CALL
  CALL;
#endif
  x = affine.with({.scale = x})(session, Cpu{}, 0.5);
}
