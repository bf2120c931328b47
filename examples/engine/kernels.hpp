#pragma once

// The engine's ops. The planner has cast their operands to the same digits.

#include <algorithm>
#include <cmath>
#include <kerntab/bind.hpp>
#include <kerntab/cpu.hpp>
#include <limits>

#include "column.hpp"

namespace engine {

using Cpu = kerntab::cpu::baseline;

KERNTAB_OP(Add, add);
KERNTAB_OP(Less, less);
KERNTAB_OP(Cast, cast, (int, digits) = 0);
KERNTAB_OP(IfElse, if_else);
KERNTAB_OP(Take, take);
KERNTAB_OP(Slice, slice, (std::size_t, from) = 0, (std::size_t, count));
KERNTAB_OP(Coalesce, coalesce);
KERNTAB_OP(Sum, sum);

inline void require(bool holds, const char* cause) {
  if (!holds) throw kerntab::error(cause);
}

template <class V>
std::size_t longer(std::size_t size, V x) {
  require(size == 1 || x.column->size == 1 || size == x.column->size, "the lengths differ");
  return size == 1 ? x.column->size : size;
}

// Item by item, and null where any operand is.
template <class L, class... V>
Array<L> map(int digits, auto item, V... x) {
  std::size_t size = 1;
  ((size = longer(size, x)), ...);
  Array<L> out(size, digits);
  auto* const items = out.items();
  if ((x.column->nulls || ...)) {
    for (std::size_t i = 0; i != size; ++i)
      (x.column->is_null(i) || ...) ? void((out.set_null(i), items[i] = {}))
                                    : void(items[i] = item(x[i]...));
  } else if ((x.step && ...)) {
    for (std::size_t i = 0; i != size; ++i) items[i] = item(x.items[i]...);
  } else {
    for (std::size_t i = 0; i != size; ++i) items[i] = item(x[i]...);
  }
  return out;
}

// Each item comes from the column and the position that `source(i)` gives, or is null.
template <class V>
Array<V> pick(std::size_t size, V like, auto source) {
  Array<V> out(size, like.column->type.digits);
  for (std::size_t i = 0; i != size; ++i) {
    const auto [from, at] = source(i);
    const bool is_null = from == nullptr || from->column->is_null(at);
    out.items()[i] = is_null ? typename V::item{} : (*from)[at];
    if (is_null) out.set_null(i);
  }
  return out;
}

// Integers wrap.
inline constexpr auto plus = []<class T>(T a, T b) {
  if constexpr (std::is_integral_v<T>)
    return static_cast<T>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
  else
    return a + b;
};

template <class V>
Array<V> add_items(auto&, Cpu, V a, V b) {
  return map<V>(a.column->type.digits, plus, a, b);
}

template <class V>
Array<Bool> compare(auto&, Cpu, V a, V b) {
  return map<Bool>(0, std::less<>{}, a, b);
}

template <class To, class From>
Array<To> convert(auto&, Cpu, int digits, From x) {
  using limits = std::numeric_limits<typename To::item>;
  const int shift = digits - x.column->type.digits;
  const long double up = std::pow(10.0L, std::max(shift, 0));
  const long double down = std::pow(10.0L, std::max(-shift, 0));
  return map<To>(
      digits,
      [=](auto item) {
        const long double scaled = static_cast<long double>(item) * up / down;
        require(!limits::is_integer || To::id == Id::boolean ||
                    (scaled >= limits::min() && scaled <= limits::max()),
                "a value does not fit its cast");
        return static_cast<typename To::item>(scaled);
      },
      x);
}

template <class V>
Array<V> choose(auto&, Cpu, Bool test, V a, V b) {
  return pick(longer(longer(test.column->size, a), b), a, [&](std::size_t i) {
    return std::pair(test.column->is_null(i) ? nullptr : test[i] ? &a : &b, i);
  });
}

template <class V, class Index>
Array<V> gather(auto&, Cpu, V x, Index at) {
  return pick(at.column->size, x, [&](std::size_t i) {
    require(at.column->is_null(i) || static_cast<std::size_t>(at[i]) < x.column->size,
            "an index is out of range");
    return std::pair(at.column->is_null(i) ? nullptr : &x, static_cast<std::size_t>(at[i]));
  });
}

template <class V>
Array<V> first_present(auto&, Cpu, V first, kerntab::vec<V> rest) {
  std::size_t size = first.column->size;
  for (const V& x : rest) size = longer(size, x);
  return pick(size, first, [&](std::size_t i) {
    const V* found = &first;
    for (const V& x : rest) found = found->column->is_null(i) ? &x : found;
    return std::pair(found, i);
  });
}

template <class V>
using Total = std::conditional_t<V::id <= Id::int64, Int64,
                                 std::conditional_t<V::id == Id::decimal, V, Float64>>;

template <class V>
Array<Total<V>> add_up(auto&, Cpu, V x) {
  typename Total<V>::item total = 0;
  for (std::size_t i = 0; i != x.column->size; ++i)
    total = plus(total, static_cast<decltype(total)>(x.column->is_null(i) ? 0 : x[i]));
  Array<Total<V>> out(1, x.column->type.digits);
  *out.items() = total;
  return out;
}

inline Column cut(auto&, Cpu, std::size_t from, std::size_t count, const Column& x) {
  require(from <= x.size && count <= x.size - from, "the slice is out of range");
  return {x.type, count, x.offset + from, x.values, x.nulls};
}

// clang-format off
KERNTAB_FAMILY(AddRows, Add, ((P, kerntab::cpu::levels), (V, Numbers)), (P, (V, V) -> Array<V>, runtime, add_items<V>));
KERNTAB_FAMILY(CastRows, Cast, ((From, Castable), (To, Castable)) requires ((From::id == Id::timestamp) == (To::id == Id::timestamp)),
  (Cpu, (From) -> Array<To>, runtime, convert<To, From>));
KERNTAB_FAMILY(CoalesceRows, Coalesce, ((V, All)), (Cpu, (V, kerntab::vec<V>) -> Array<V>, runtime, first_present<V>));
KERNTAB_KERNELS(SliceRows, Slice, (Cpu, (Column) -> Column, runtime, cut));
KERNTAB_FAMILY(LessRows, Less, ((P, kerntab::cpu::levels), (V, All)), (P, (V, V) -> Array<Bool>, runtime, compare<V>));
KERNTAB_FAMILY(IfElseRows, IfElse, ((V, All)), (Cpu, (Bool, V, V) -> Array<V>, runtime, choose<V>));
KERNTAB_FAMILY(TakeRows, Take, ((V, All), (I, kerntab::types<Int32, Int64>)), (Cpu, (V, I) -> Array<V>, runtime, gather<V, I>));
KERNTAB_FAMILY(SumRows, Sum, ((V, Numbers)), (Cpu, (V) -> Array<Total<V>>, runtime, add_up<V>));
// clang-format on

struct Kernels : kerntab::registry<AddRows, LessRows, CastRows, IfElseRows, TakeRows, SliceRows,
                                   CoalesceRows, SumRows> {};
using Session = kerntab::logs_rows<kerntab::linked_session<Kernels>>;
using Functions = kerntab::functions<Session, Column>;

}  // namespace engine
