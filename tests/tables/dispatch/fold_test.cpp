// Families whose rows run in one function, and their neighbours that cannot.

#include <cstddef>
#include <kerntab/dispatch.hpp>
#include <memory>
#include <variant>

#include "support/check.hpp"

namespace of_folds {

using namespace kerntab;

struct Cpu {};
template <int N>
using Digit = std::integral_constant<int, N>;
using Digits = values<0, 1, 2, 3>;
template <class T, int Rank>
struct Ranked {};

KERNTAB_OP(Join, join_digits, (int, hundreds));
KERNTAB_OP(Store, store, (int*, into));
KERNTAB_OP(Rank, rank_of);
KERNTAB_OP(Owners, owners);

template <class A, class B>
constexpr int join_of(auto& /*session*/, Cpu, int hundreds, A /*a*/, B /*b*/) {
  return 100 * hundreds + 10 * A::value + B::value;
}
constexpr int minus_one(auto& /*session*/, Cpu, int /*hundreds*/, auto /*a*/, auto /*b*/) {
  return -1;
}
template <class A>
void add_into(auto& /*session*/, Cpu, int* into, A /*a*/) {
  *into += A::value;
}
template <class T, int Rank>
int rank_and_size(auto& /*session*/, Cpu, Ranked<T, Rank> /*x*/) {
  return 10 * Rank + static_cast<int>(sizeof(T));
}
template <class T>
// NOLINTNEXTLINE(performance-unnecessary-value-param): the copy is what is counted.
long count_of(auto& /*session*/, Cpu, std::shared_ptr<T> x) {
  return x.use_count();
}

// clang-format off
KERNTAB_FAMILY(JoinRows, Join, ((A, Digits), (B, Digits)), (Cpu, (A, B) -> int, runtime, join_of<A, B>));
KERNTAB_FAMILY(ConcreteRows, Join, ((A, Digits), (B, Digits)), (Cpu, (A, B) -> int, concrete, join_of<A, B>));
KERNTAB_KERNELS(TwoOthers, Join,
  (Cpu, (Digit<0>, Digit<0>) -> int, runtime, minus_one),
  (Cpu, (Digit<2>, Digit<1>) -> int, runtime, minus_one));
KERNTAB_FAMILY(StoreRows, Store, ((A, Digits)), (Cpu, (A) -> void, runtime, add_into<A>));
KERNTAB_FAMILY(RankRows, Rank, ((T, types<char, double>)), (Cpu, (Ranked<T, 2>) -> int, runtime, rank_and_size));
KERNTAB_FAMILY(OwnersRows, Owners, ((T, types<int, char>)), (Cpu, (std::shared_ptr<T>) -> long, runtime, count_of<T>));
// clang-format on

using Session = eager_session<registry<JoinRows, StoreRows, RankRows, OwnersRows>>;

struct Counting : eager_session<JoinRows> {
  int calls = 0;
  template <class Call>
  constexpr decltype(auto) around_call(Call&& call) {
    return ++calls, call();
  }
};

constexpr int joined_in(auto&& session, int a, int b) {
  return dispatch(join_digits, session, Cpu{}, 7, among<Digits>(a), among<Digits>(b));
}

static_assert(joined_in(Session{}, 3, 2) == 732);

TEST_CASE("a line's rows give the same with a fold, an overlay, a hook or another kind") {
  Counting counting;
  for (int a = 0; a != 4; ++a) {
    for (int b = 0; b != 4; ++b) {
      const int expected = 700 + 10 * a + b;
      CHECK(joined_in(Session{}, a, b) == expected);
      CHECK(joined_in(counting, a, b) == expected);
      CHECK(joined_in(eager_session<ConcreteRows>{}, a, b) == expected);
      CHECK(joined_in(eager_session<overlay<TwoOthers, JoinRows>>{}, a, b) ==
            (expected == 700 || expected == 721 ? -1 : expected));
    }
  }
  CHECK(counting.calls == 16);
}

TEST_CASE("a fold runs one kernel, and converts or drops its output") {
  Session session;
  int sum = 0;
  dispatch(store, session, Cpu{}, &sum, among<Digits>(2));
  CHECK(sum == 2);
  CHECK(dispatch<double>(join_digits, session, Cpu{}, 1, among<Digits>(0), among<Digits>(3)) ==
        103);
  CHECK(try_dispatch<void>(join_digits, session, Cpu{}, 1, among<Digits>(0), among<Digits>(3)));
}

TEST_CASE("lines that do not suit a fold") {
  Session session;
  using Either = std::variant<Ranked<char, 2>, Ranked<double, 2>>;
  CHECK(dispatch(rank_of, session, Cpu{}, Either(Ranked<double, 2>{})) == 28);
  const std::variant<std::shared_ptr<int>, std::shared_ptr<char>> held = std::make_shared<char>();
  CHECK(dispatch(owners, session, Cpu{}, held) == 2);
}

}  // namespace of_folds
