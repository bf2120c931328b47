// Each case is compiled with its macro defined; see support/compile_errors.py.

#include <kerntab/dispatch.hpp>

struct Cpu {};
struct Any {
  int which;
  int* number;
};
template <class T>
struct Ref {
  int* number;
};

// clang-format off
template <>
struct kerntab::alternatives<Any> {
#ifdef NO_LIST  // 18 lines, 29 with clang: alternatives<X> needs `using list =
#else
  using list = types<Ref<int>, Ref<long>>;
#endif
#ifdef NO_INDEX  // 18 lines, 28 with clang: alternatives<X> needs `static std::size_t index
#elif defined(INDEX_NOT_STATIC)  // alternatives<X> needs `static std::size_t index
  int index(const Any& x) { return x.which; }
#else
  static int index(const Any& x) { return x.which; }
#endif
#ifdef NO_GET  // 18 lines, 28 with clang: alternatives<X> needs `template <class T> static T get
#elif defined(GET_GIVES_ANOTHER_TYPE)  // alternatives<X> needs `template <class T> static T get
  template <class T> static int* get(const Any& x) { return x.number; }
#else
  template <class T> static T get(const Any& x) { return {x.number}; }
#endif
};

KERNTAB_OP(Read, read, (int, offset));
KERNTAB_OP(Touch, touch);
KERNTAB_OP(Convert, convert);

template <class T>
T read_as(auto& /*session*/, Cpu, int offset, Ref<T> x) { return *x.number + offset; }
template <class T>
Ref<T>& same(auto& /*session*/, Cpu, Ref<T>& x) { return x; }
template <class To>
To zero(auto& /*session*/, Cpu, Ref<int> /*x*/) { return 0; }

using Both = kerntab::types<int, long>;
#ifdef WRONG_OUTPUT  // kernel_returns_wrong_type<Read, Cpu, int ?\(Ref<long( int)?>\), long
KERNTAB_FAMILY(ReadRows, Read, ((T, Both)), (Cpu, (Ref<T>) -> int, runtime, read_as<T>));
#else
KERNTAB_FAMILY(ReadRows, Read, ((T, Both)), (Cpu, (Ref<T>) -> T, runtime, read_as<T>));
#endif
KERNTAB_KERNELS(TouchRows, Touch, (Cpu, (kerntab::mut<Ref<int>>) -> Ref<int>&, runtime, same<int>));
KERNTAB_FAMILY(ConvertRows, Convert, ((To, Both)), (Cpu, (Ref<int>) -> To, runtime, zero<To>));

#ifdef CONDITION_NOT_CONST  // a condition takes the kernel's arguments as const
int wrong(int x) { return kerntab::first_of(kerntab::when([](int&) { return true; }, [](int) { return 1; }), [](int) { return 2; })(x); }
#elif defined(KERNELS_DIFFER)  // must all return the same type
int wrong(int x) { return kerntab::first_of(kerntab::when([](int) { return true; }, [](int) { return 1L; }), [](int) { return 2; })(x); }
#elif defined(LAST_HAS_A_CONDITION)  // but for the last, which has no condition
constexpr auto wrong = kerntab::first_of(kerntab::when([] { return true; }, [] {}));
#endif

enum class Mode { one };
enum class Other { one };

void call(kerntab::eager_session<kerntab::registry<ReadRows, TouchRows, ConvertRows>>& session, Any x) {
#ifdef NO_ROW  // 14 lines, 28 with clang: no_kernel_for<Read, Cpu, Any, Any>
  kerntab::dispatch(read, session, Cpu{}, 1, x, x);
#elif defined(OUTPUTS_DIFFER)  // 14 lines, 28 with clang: outputs_differ_name_a_result<Read, int, long
  kerntab::dispatch(read, session, Cpu{}, 1, x);
#elif defined(NO_CONVERSION)  // output_does_not_convert<Read, int, Cpu>
  kerntab::dispatch<Cpu>(read, session, Cpu{}, 1, x);
#elif defined(ONLY_AN_EXPLICIT_CONVERSION)  // output_does_not_convert<Read, int,
  struct Sized { explicit Sized(int /*size*/) {} };
  kerntab::dispatch<Sized>(read, session, Cpu{}, 1, x);
#elif defined(NO_ATTRIBUTE)  // wrong_type_for_attribute<Read, .*, Any>
  kerntab::dispatch<long>(read, session, Cpu{}, x);
#elif defined(AMBIGUOUS)  // ambiguous_output_name_a_result<Convert, Cpu, Ref<int> ?>
  kerntab::dispatch(convert, session, Cpu{}, x);
#elif defined(CONST_FOR_MUT)  // mut_input_needs_non_const_lvalue<Touch
  kerntab::dispatch(touch, session, Cpu{}, static_cast<const Any&>(x));
#elif defined(DANGLING)  // reference_would_dangle<Touch, Ref<int> ?&>
  kerntab::dispatch<Ref<int>&>(touch, session, Cpu{}, x);
#elif defined(NO_SESSION)  // 14 lines, 28 with clang: call_needs_a_session<Read, Cpu>
  kerntab::dispatch<long>(read, Cpu{}, 1, x);
#elif defined(ANOTHER_ENUM)  // another enum
  kerntab::dispatch(touch, session, Cpu{}, kerntab::among<Mode::one>(Other::one));
#else
  kerntab::dispatch<long>(read, session, Cpu{}, 1, x);
  kerntab::dispatch<long>(Read{.offset = 1}, session, Cpu{}, x);
#endif
}
// clang-format on
