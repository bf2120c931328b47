#pragma once

#include <kerntab/core.hpp>
#include <kerntab/session/symbolic.hpp>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace linking {

using kerntab::mut, kerntab::opt, kerntab::vec;

struct Cpu {};
using Owned = std::unique_ptr<int>;

KERNTAB_OP(Source, source, (int, number) = 7);
KERNTAB_OP(Bump, bump);
KERNTAB_OP(Twice, twice);

template <class T>
T make(auto& /*session*/, Cpu, int number) {
  return static_cast<T>(number);
}
template <class T>
T plus_one(auto& /*session*/, Cpu, T x) {
  return x + 1;
}
Owned bump_owned(auto& /*session*/, Cpu, Owned x) { return ++*x, std::move(x); }
int& bump_by(auto& /*session*/, Cpu, int& x, const int* step) {
  return x += step != nullptr ? *step : 1;
}
std::tuple<int, std::size_t> first_and_count(auto& /*session*/, Cpu, vec<int> items) {
  return {items[0], items.size()};
}
auto bump_twice(auto& session, Cpu cpu, const auto& x) {
  return bump(session, cpu, bump(session, cpu, x));
}

using Numbers = kerntab::types<int, double>;

// clang-format off
KERNTAB_FAMILY(SourceRows, Source, ((T, Numbers)), (Cpu, () -> T, runtime, make<T>));
KERNTAB_FAMILY(BumpRows, Bump, ((T, Numbers)), (Cpu, (T) -> T, runtime, plus_one));
KERNTAB_KERNELS(OtherBumpRows, Bump,
  (Cpu, (Owned) -> Owned, runtime, bump_owned),
  (Cpu, (mut<int>, opt<int>) -> int&, runtime, bump_by),
  (Cpu, (vec<int>) -> std::tuple<int, std::size_t>, runtime, first_and_count));
KERNTAB_FAMILY(TwiceRows, Twice, ((T, Numbers)), (Cpu, (T) -> T, transparent, bump_twice));
// clang-format on

struct Kernels : kerntab::registry<SourceRows, BumpRows, OtherBumpRows, TwiceRows> {};

struct Logged : kerntab::linked_session<Kernels> {
  std::vector<std::string> ops;

  template <class Call>
  decltype(auto) around_call(Call&& call) {
    ops.emplace_back(call.info().op);
    return call();
  }
};
using Recorder = kerntab::symbolic_session<kerntab::linked<Kernels>>;

}  // namespace linking
