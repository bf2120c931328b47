#include <kerntab/core.hpp>

#include "support/check.hpp"

namespace layers {

using kerntab::has_kernel, kerntab::only, kerntab::overlay, kerntab::registry, kerntab::types,
    kerntab::with_fallback, kerntab::without;

struct Cpu {
  int core = 0;
};
struct Avx2 : Cpu {};
struct Avx512 {
  constexpr operator Avx2() const noexcept { return {{7}}; }
};

KERNTAB_OP(Which, which);
KERNTAB_OP(Outer, outer);

template <int Mark>
constexpr int mark(auto& /*session*/, Cpu cpu, auto /*x*/) noexcept {
  return Mark + cpu.core;
}
constexpr int through_which(auto& session, Cpu cpu, int x) { return which(session, cpu, x); }

// clang-format off
KERNTAB_KERNELS(PlainBase, Which,
  (Cpu, (int) -> int, runtime, mark<100>),
  (Cpu, (float) -> int, hybrid, mark<100>),
  (Avx2, (float) -> int, runtime, mark<200>),
);
KERNTAB_FAMILY(FamilyBase, Which, ((T, types<int, float>)),
  (Cpu, (T) -> int, hybrid, mark<100>),
  (Avx2, (float) -> int, runtime, mark<200>),
);
KERNTAB_KERNELS(PlainTop, Which, (Cpu, (int) -> int, runtime, mark<300>), (Cpu, (char) -> int, runtime, mark<300>));
KERNTAB_FAMILY(FamilyTop, Which, ((T, types<int, char>)), (Cpu, (T) -> int, runtime, mark<300>));
KERNTAB_KERNELS(OuterRows, Outer, (Cpu, (int) -> int, runtime, through_which));
// clang-format on

template <class Kernels>
constexpr kerntab::eager_session<Kernels> in{};

TEST_CASE("a lazy registry compares rows only when a call meets them") {
  using Both = kerntab::lazy_registry<PlainTop, PlainBase>;
  CHECK(which(in<Both>, Cpu{}, 'a') == 300);
  CHECK(which(in<Both>, Cpu{}, 1.0F) == 100);
  CHECK_FALSE(has_kernel<kerntab::eager_session<Both>, Which, Cpu, int>);
}

TEST_CASE_TEMPLATE("layers treat tables and families alike", Pair, types<PlainTop, PlainBase>,
                   types<PlainTop, FamilyBase>, types<FamilyTop, PlainBase>,
                   types<FamilyTop, FamilyBase>) {
  using Top = boost::mp11::mp_first<Pair>;
  using Base = registry<boost::mp11::mp_second<Pair>, OuterRows>;

  using Over = overlay<Top, Base>;
  static_assert(which(in<Over>, Cpu{}, 1) == 300 && which(in<Over>, Cpu{}, 'c') == 300);
  static_assert(which(in<Over>, Cpu{}, 1.0F) == 100);
  static_assert(outer(in<Base>, Cpu{}, 1) == 100 && outer(in<Over>, Cpu{}, 1) == 300);
  static_assert(kerntab::rows<Over>.size() == 5 && kerntab::verify<kerntab::eager_session<Over>>());
  static_assert(which(in<overlay<Base, Over>>, Cpu{}, 1) == 100);
  static_assert(kerntab::rows<overlay<Base, Base>>.size() == 4);

  using Chain = with_fallback<with_fallback<Over, Avx2, Cpu>, Avx512, Avx2>;
  static_assert(which(in<Chain>, Avx2{{1}}, 1) == 301 && which(in<Chain>, Avx2{}, 1.0F) == 200);
  static_assert(which(in<Chain>, Avx512{}, 1) == 307 && which(in<Chain>, Avx512{}, 1.0F) == 207);
  static_assert(outer(in<Chain>, Avx512{}, 1) == 307);
  static_assert(noexcept(which(in<Chain>, Avx512{}, 1)));
  static_assert(!has_kernel<kerntab::eager_session<Chain>, Which, Avx512, long>);
  static_assert(kerntab::rows<Chain>.size() == 12 &&
                kerntab::verify<kerntab::eager_session<Chain>>());

  static_assert(kerntab::rows<without<Chain, Which>>.size() == 3);
  static_assert(kerntab::rows<without<Chain, Which, Avx2>>.size() == 9);
  using Less = without<Chain, Which, Cpu, int>;
  static_assert(!has_kernel<kerntab::eager_session<Less>, Which, Cpu, int>);
  static_assert(which(in<Less>, Avx2{}, 1) == 300);
  static_assert(kerntab::rows<registry<Less, only<Chain, Which, Cpu, int>>>.size() == 12);

  const kerntab::row_info& borrowed = kerntab::rows<only<Chain, Which, Avx512, char>>[0];
  CHECK(to_string(borrowed) == "Which on Avx512: (char) -> int");
  CHECK(borrowed.kernel == "mark<300>");
  CHECK(borrowed.line == Top::origin.line);
}

}  // namespace layers
