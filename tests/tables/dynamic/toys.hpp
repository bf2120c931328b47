#pragma once

#include <kerntab/dynamic.hpp>
#include <memory>
#include <optional>
#include <string>

#include "support/check.hpp"

namespace toys {

using namespace kerntab;

struct Cpu {};
struct Gpu {
  int device = 0;
};
using Owned = std::unique_ptr<int>;

KERNTAB_OP(Scale, scale, (int, factor));
KERNTAB_OP(Zero, zero);

struct Nonces {
  int next_nonce() { return given++; }
  int given = 0;
};

}  // namespace toys

template <>
struct kerntab::session_state<toys::Zero> {
  using type = toys::Nonces;
};

namespace toys {

template <class T>
T times(auto& /*session*/, Cpu, int factor, T x) {
  return x * factor;
}
int on_gpu(auto& session, Gpu gpu, int factor, int x) {
  return scale(session, Cpu{}, factor, x) + gpu.device;
}
int times_sum(auto& /*session*/, Cpu, int factor, char /*tag*/, vec<int> items) {
  int sum = 0;
  for (const int item : items) sum += item;
  return sum * factor;
}
Owned times_owned(auto& /*session*/, Cpu, int factor, Owned x) {
  return *x *= factor, std::move(x);
}
template <class T>
T nonce(auto& session, Cpu) {
  return static_cast<T>(session.next_nonce());
}

// clang-format off
KERNTAB_KERNELS(ScaleRows, Scale,
  (Cpu, (int) -> int, runtime, times),
  (Cpu, (double) -> double, runtime, times),
  (Gpu, (int) -> int, transparent, on_gpu),
  (Cpu, (char, vec<int>) -> int, runtime, times_sum),
  (Cpu, (Owned) -> Owned, runtime, times_owned),
);
KERNTAB_KERNELS(ZeroRows, Zero,
  (Cpu, () -> int, runtime, nonce<int>),
  (Cpu, () -> double, runtime, nonce<double>),
);
// clang-format on

struct Kernels : registry<ScaleRows, ZeroRows> {};
using Session = eager_session<Kernels>;

template <class Placement, class... Inputs>
call_types types() {
  return {type_of<Placement>, {type_of<Inputs>...}};
}

template <class Action>
std::optional<dispatch_fault> fault_of(Action action) {
  try {
    action();
  } catch (const dispatch_error& failure) {
    return failure.fault();
  }
  return std::nullopt;
}

}  // namespace toys

#define CHECK_FAULT(fault, words, ...)                                                     \
  do {                                                                                     \
    CHECK(toys::fault_of([&] { (void)(__VA_ARGS__); }) == kerntab::dispatch_fault::fault); \
    CHECK_ERROR(words, __VA_ARGS__);                                                       \
  } while (false)
