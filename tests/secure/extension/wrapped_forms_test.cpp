// Wrappers around families, roles, references and tuples.

#include <kerntab/session/symbolic.hpp>
#include <kerntab/wrapper.hpp>

#include "support/check.hpp"
#include "support/runtime.hpp"

namespace runtime {

template <class Child>
struct Noted {
  Child child;
  int note;
  KERNTAB_WRAPPER(Noted, (child, note), Affine, Biased, AddTo, Split, Emit);
  static constexpr bool wraps_tuple_parts = true;
};

template <class Child>
struct Whole {
  Child child;
  KERNTAB_WRAPPER(Whole, (child), Split);
};

using Wrapped = kerntab::with_wrapper<kerntab::with_wrapper<Kernels, Whole>, Noted>;
static_assert(kerntab::verify<kerntab::eager_session<Wrapped>>());

TEST_CASE("a wrapper forwards every form of row") {
  Watched<kerntab::eager_session<Wrapped>> session;
  Noted<Int> x{{21}, 5};
  CHECK(affine.with({})(session, Avx2{}, x).child == Int{41});
  CHECK(session.ops == "Affine Affine ");
  CHECK(biased(session, Cpu{}, x, x).child == Int{42});
  CHECK(biased(session, Cpu{}, x, std::nullopt).child == Int{-21});
  CHECK_ERROR("differ in their field note", biased(session, Cpu{}, x, Noted<Int>{{1}, 6}));

  CHECK(&add_to(session, Cpu{}, x, Noted<Int>{{2}, 5}) == &x);
  const auto [tens, units] = split(session, Cpu{}, x);
  CHECK(tens.child == Int{2});
  CHECK(units.child == Int{3});
  CHECK(units.note == 5);
  CHECK(split(session, Cpu{}, Whole<Int>{{23}}).child == std::tuple(Int{2}, Int{3}));

  emitted.clear();
  emit(session, Cpu{}, x);
  CHECK(emitted == std::vector{23.0});
}

TEST_CASE("a wrapper's rows lower to its child's") {
  kerntab::symbolic_session<Wrapped> session;
  const kerntab::symbolic<Noted<Int>> x({make.as<Int>(session, Cpu{}, 1), 5});
  const auto [tens, units] = split(session, Cpu{}, x);
  CHECK(biased(session, Cpu{}, units, std::nullopt).as_structure().note == 5);
  REQUIRE(session.recorded().size() == 3);
  CHECK(session.recorded()[2].inputs ==
        std::vector{kerntab::handle{1, 2}, kerntab::handle::absent()});
}

}  // namespace runtime
