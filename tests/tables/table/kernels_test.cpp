// Several kernels for one row, and the walk over every row.

#include <kerntab/core.hpp>
#include <memory>
#include <string>
#include <vector>

#include "support/check.hpp"

namespace several {

using namespace kerntab;

struct Cpu {};
struct Tuned : Cpu {};

KERNTAB_OP(Size, size_of, (int, limit));
KERNTAB_OP(Take, take);
KERNTAB_OP(Twice, twice);

constexpr bool is_small(const session_base& /*session*/, Cpu, int limit, int x) {
  return x < limit;
}
constexpr int small(session_base& /*session*/, Cpu, int /*limit*/, int /*x*/) { return 1; }
struct is_even {
  constexpr bool operator()(auto& session, Cpu, int /*limit*/, auto&& x) const {
    static_assert(std::is_const_v<std::remove_reference_t<decltype(session)>>);
    static_assert(std::is_const_v<std::remove_reference_t<decltype(x)>>);
    return x % 2 == 0;
  }
};
struct any_size {
  constexpr int operator()(auto& /*session*/, Cpu, int /*limit*/, int /*x*/) const { return 3; }
};

using Owner = std::unique_ptr<int>;

// The macros once declared these names.
template <class T>
constexpr T k0(auto& /*session*/, Cpu, T x) {
  return 2 * x;
}
constexpr char kt(auto& /*session*/, Cpu, char x) { return x; }

// clang-format off
KERNTAB_KERNELS(SizeRows, Size,
  (Cpu, (int) -> int, runtime,
   first_of(when(is_small, small), when(is_even{}, [](auto&, Cpu, int, int) { return 2; }), any_size{})));
KERNTAB_KERNELS(TakeRows, Take,
  (Cpu, (Owner) -> int, runtime,
   first_of(when([](auto&, Cpu, const Owner& x) { return x != nullptr; }, [](auto&, Cpu, Owner x) { return *x; }),
            [](auto&, Cpu, const Owner&) { return -1; })));
KERNTAB_FAMILY(TwiceRows, Twice, ((T, types<int, long>)),
  (Cpu, (T) -> T, runtime, k0<T>),
  (Cpu, (char) -> char, runtime, kt));
// clang 16 loses track of a lambda that is an argument inside a family.
#if defined(__clang__) && __clang_major__ < 17
KERNTAB_KERNELS(InPlaceRows, Twice,
  (Cpu, (long, mut<long>) -> long, runtime,
   first_of(when([](auto&, Cpu, long x, long) { return x < 0; }, [](auto&, Cpu, long, long& y) { return y = 0; }),
            [](auto&, Cpu, long x, long& y) { return y = 2 * x; })));
#else
KERNTAB_FAMILY(InPlaceRows, Twice, ((T, types<int, long>)),
  (Cpu, (T, mut<T>) -> T, runtime,
   first_of(when([](auto&, Cpu, T x, const T&) { return x < 0; }, [](auto&, Cpu, T, T& y) { return y = 0; }),
            [](auto&, Cpu, T x, T& y) { return y = 2 * x; })));
#endif
// clang-format on

using Kernels = registry<SizeRows, TakeRows, TwiceRows, InPlaceRows>;
using Session = eager_session<Kernels>;

static_assert(verify<Session>());
static_assert(size_of(Session{}, Cpu{}, 10, 4) == 1);
static_assert(size_of(Session{}, Cpu{}, 10, 12) == 2);
static_assert(size_of(Session{}, Cpu{}, 10, 13) == 3);
static_assert(twice(Session{}, Cpu{}, 4L) == 8 && twice(Session{}, Cpu{}, 'a') == 'a');

TEST_CASE("a condition leaves the inputs for its kernel") {
  Session session;
  CHECK(take(session, Cpu{}, std::make_unique<int>(5)) == 5);
  CHECK(take(session, Cpu{}, Owner()) == -1);
  long y = 1;
  twice(session, Cpu{}, 21L, y);
  CHECK(y == 42);
  twice(session, Cpu{}, -1L, y);
  CHECK(y == 0);
}

using boost::mp11::mp_list;
static_assert(
    std::is_same_v<ops_of<with_fallback<Kernels, Tuned, Cpu>>, mp_list<Size, Take, Twice>>);
static_assert(std::is_same_v<ops_of<without<Kernels, Take, Cpu>>, mp_list<Size, Twice>>);

TEST_CASE("for_each_row gives each row as a type") {
  std::vector<std::string> seen;
  for_each_row<with_fallback<registry<SizeRows, TakeRows>, Tuned, Cpu>>([&]<class Row>(Row row) {
    static_assert(std::is_empty_v<Row> && std::is_same_v<typename Row::output, int>);
    static_assert(Row::is_fallback == std::is_same_v<typename Row::placement, Tuned>);
    static_assert(std::is_same_v<typename Row::op, Size> ==
                  std::is_same_v<typename Row::inputs, mp_list<int>>);
    seen.push_back(to_string(row.info()) + (row.is_fallback ? ", lent" : ""));
  });
  CHECK(seen == std::vector<std::string>{"Size on Cpu: (int) -> int", "Take on Cpu: (Owner) -> int",
                                         "Size on Tuned: (int) -> int, lent",
                                         "Take on Tuned: (Owner) -> int, lent"});
}

}  // namespace several
