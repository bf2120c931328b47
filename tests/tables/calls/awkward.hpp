#pragma once

// One table with every kind of input and output that a shortcut could get wrong.

#include <cstdint>
#include <kerntab/core.hpp>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace awkward {

using kerntab::mut, kerntab::opt, kerntab::vec;

struct Cpu {};
struct Fast : Cpu {};

/// It cannot be copied, though its bytes can.
struct Ticket {
  explicit Ticket(int own) : number(own) {}
  Ticket(Ticket&&) = default;
  int number;
};

struct alignas(128) Aligned {
  int number;
};

struct Fragile {
  Fragile() = default;
  Fragile(const Fragile& /*other*/) { throw std::runtime_error("no copy"); }
};

struct Pooled {
  int number;
  static void* operator new(std::size_t size) { return ::operator new(size); }
  static void operator delete(void* memory) { ::operator delete(memory); }
};

using Owner = std::unique_ptr<int>;
using Numbers = std::span<const double>;

KERNTAB_OP(Look, look);
KERNTAB_OP(AtLeast, at_least, (double, floor), (std::optional<int>, unused));
KERNTAB_OP(Use, use);
KERNTAB_OP(Mix, mix);
KERNTAB_OP(Rank, rank);
KERNTAB_OP(Outer, outer);

Numbers as_numbers(auto& /*session*/, Cpu, const double& x) { return {&x, 1}; }
std::string_view as_view(auto& /*session*/, Cpu, const std::string& x) { return x; }
std::string_view of_temporary(auto& /*session*/, Cpu, std::string&& x, char /*tag*/) { return x; }
std::string_view last_word(auto& /*session*/, Cpu, vec<std::string> x) { return x.back(); }
template <class T>
const T& itself(auto& /*session*/, Cpu, const T& x) noexcept {
  return x;
}
const double& larger(auto& /*session*/, Cpu, const double& floor, auto /*unused*/,
                     const double& x) {
  return x < floor ? floor : x;
}
void point(auto& /*session*/, Cpu, Numbers& view, const double& x) { view = {&x, 1}; }

int spend(auto& /*session*/, Cpu, Ticket x) { return x.number; }
Owner doubled(auto& /*session*/, Cpu, Owner x) { return *x *= 2, std::move(x); }
Aligned if_aligned(auto& /*session*/, Cpu, const Aligned& x) {
  return {reinterpret_cast<std::uintptr_t>(&x) % 128 == 0 ? x.number : -1};
}

std::string& joined(auto& /*session*/, Cpu, vec<char> before, std::string& text, const int* number,
                    vec<bool> flags) {
  text.insert(text.begin(), before.begin(), before.end());
  text += number != nullptr ? std::to_string(*number) : "-";
  for (const bool flag : flags) text += flag ? 'y' : 'n';
  return text;
}

template <int N>
int row(auto& /*session*/, auto /*placement*/, const auto&... /*inputs*/) {
  return N;
}
int through_rank(auto& session, auto placement, int x) { return 100 + rank(session, placement, x); }

// clang-format off
KERNTAB_KERNELS(LookRows, Look,
  (Cpu, (double) -> Numbers, runtime, as_numbers),
  (Cpu, (std::string) -> std::string_view, runtime, as_view),
  (Cpu, (std::string, char) -> std::string_view, runtime, of_temporary),
  (Cpu, (vec<std::string>) -> std::string_view, runtime, last_word),
  (Cpu, (Owner) -> const Owner&, runtime, itself),
  (Cpu, (mut<Numbers>, double) -> void, runtime, point));
KERNTAB_KERNELS(AtLeastRows, AtLeast, (Cpu, (double) -> const double&, runtime, larger));
KERNTAB_KERNELS(UseRows, Use,
  (Cpu, (Ticket) -> int, runtime, spend),
  (Cpu, (Owner) -> Owner, runtime, doubled),
  (Cpu, (Aligned) -> Aligned, runtime, if_aligned),
  (Cpu, (Fragile) -> Fragile, runtime, itself),
  (Cpu, (Pooled) -> Pooled, runtime, itself));
KERNTAB_KERNELS(MixRows, Mix, (Cpu, (vec<char>, mut<std::string>, opt<int>, vec<bool>) -> std::string&, runtime, joined));
KERNTAB_FAMILY(RankRows, Rank, ((T, kerntab::types<int, long>)),
  (Cpu, (T) -> int, runtime, row<1>),
  (Cpu, (mut<T>, T) -> int, runtime, row<2>),
  (Cpu, (mut<T>, opt<T>) -> int, runtime, row<3>),
  (Cpu, (T, vec<char>) -> int, runtime, row<4>),
  (Cpu, (opt<T>, vec<char>) -> int, runtime, row<5>));
KERNTAB_KERNELS(OuterRows, Outer, (Cpu, (int) -> int, runtime, through_rank));
KERNTAB_KERNELS(Replaced, Rank, (Cpu, (int) -> int, runtime, row<6>));
KERNTAB_KERNELS(Tuned, Rank, (Fast, (int) -> int, runtime, row<7>));
// clang-format on

struct Base : kerntab::registry<RankRows, OuterRows> {};
struct Layered : kerntab::with_fallback<kerntab::registry<kerntab::overlay<Replaced, Base>, Tuned>,
                                        Fast, Cpu> {};
struct Kernels : kerntab::registry<LookRows, AtLeastRows, UseRows, MixRows, Layered> {};

template <class Rows>
struct Logged : kerntab::eager_session<Rows> {
  std::vector<std::string_view> ops;

  template <class Call>
  decltype(auto) around_call(Call&& call) {
    ops.push_back(call.info().op);
    return call();
  }
};

}  // namespace awkward
