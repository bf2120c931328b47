// Each form of row, on the core alone.

#include <array>
#include <cstdio>
#include <kerntab/core.hpp>

struct Cpu {};

// [forms]
KERNTAB_OP(Zero, zero);
KERNTAB_OP(Total, total, (int, start));

template <class T>
constexpr T make_zero(auto& /*session*/, Cpu) {
  return 0;
}

constexpr int add_up(auto& /*session*/, Cpu, int start, kerntab::vec<int> items) {
  for (const int item : items) start += item;
  return start;
}

// clang-format off
KERNTAB_KERNELS(ZeroRows, Zero,
  (Cpu, () -> int, runtime, make_zero<int>),
  (Cpu, () -> double, runtime, make_zero<double>),
);
KERNTAB_KERNELS(TotalRows, Total,
  (Cpu, (kerntab::vec<int>) -> int, runtime, add_up),
);
// clang-format on
// [forms]

struct Scale {
  int factor;
  using kerntab_fields = kerntab::fields<kerntab::field<"factor", &Scale::factor>>;
};
inline constexpr kerntab::op<Scale> scale;

struct scale_int {
  static constexpr auto origin = kerntab::here();
  constexpr int operator()(auto& /*session*/, Cpu, int factor, int x) const { return factor * x; }
};

struct ScaleRows
    : kerntab::table<Scale, kerntab::row<Cpu, int(int), kerntab::kind::runtime, scale_int>> {};

// [queries]
struct Kernels : kerntab::registry<ZeroRows, TotalRows, ScaleRows> {};
using Session = kerntab::eager_session<Kernels>;

static_assert(kerntab::verify<Session>());
static_assert(kerntab::has_kernel<Session, Scale, Cpu, int>);
static_assert(!kerntab::has_kernel<Session, Scale, Cpu, long>);  // Nothing converts.
static_assert(kerntab::has_kernel_as<Session, Zero, double, Cpu>);
static_assert(kerntab::rows<Kernels>.size() == 4);

static_assert(zero.as<int>(Session{}, Cpu{}) == 0);
static_assert(total(Session{}, Cpu{}, 10, std::array{1, 2, 3}) == 16);
// [queries]

int main() {
  for (const kerntab::row_info& info : kerntab::rows<Kernels>) std::puts(to_string(info).c_str());
}
