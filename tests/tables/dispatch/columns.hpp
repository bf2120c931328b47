#pragma once

// A column with sparse dtypes, of which two are stored alike, and some ops on it.

#include <array>
#include <cstdint>
#include <kerntab/bind.hpp>
#include <string>

namespace columns {

enum class Dtype : std::uint8_t { int32 = 7, int64 = 9, float64 = 12, timestamp = 18, list = 25 };

struct Column {
  Dtype dtype;
  double value;
  std::string by{};  // The kernel that made it.
};

template <class T>
struct View {
  static constexpr Dtype dtype = std::is_same_v<T, int>      ? Dtype::int32
                                 : std::is_same_v<T, double> ? Dtype::float64
                                                             : Dtype::int64;
  T value;
  operator Column() const { return {dtype, static_cast<double>(value)}; }
};
using Int = View<int>;
using Long = View<long long>;
using Real = View<double>;
using Views = kerntab::types<Int, Long, Real>;

struct Cpu {};
struct Fast : Cpu {};

}  // namespace columns

template <>
struct kerntab::alternatives<columns::Column> {
  using Dtype = columns::Dtype;
  using list = types<columns::Int, columns::Long, columns::Long, columns::Real>;
  static constexpr std::array keys{Dtype::int32, Dtype::int64, Dtype::timestamp, Dtype::float64};
  static Dtype key(const columns::Column& x) { return x.dtype; }
  template <class V>
  static V get(const columns::Column& x) {
    return {static_cast<decltype(V::value)>(x.value)};
  }
  template <class Output>
  static constexpr Dtype key_of = Output::dtype;
};

namespace columns {

KERNTAB_OP(Add, add);
KERNTAB_OP(Cast, cast);
KERNTAB_OP(Scale, scale, (double, factor), (int, offset) = 0);
KERNTAB_OP(Sum, sum);
KERNTAB_OP(Mix, mix);
KERNTAB_OP(Clear, clear);
KERNTAB_OP(IsNull, is_null);
kerntab::name_tag<kerntab::name_text<"is_null">> kerntab_name(std::type_identity<IsNull>);

template <class V>
V plus(auto&, Cpu, V a, V b) {
  return {a.value + b.value};
}
template <class To>
To convert(auto&, Cpu, auto x) {
  return {static_cast<decltype(To::value)>(x.value)};
}
Real times(auto&, Cpu, double factor, int offset, Real x) { return {x.value * factor + offset}; }
template <class V>
Column total(auto&, Cpu, kerntab::vec<V> items) {
  Column all{Dtype::float64, 0, "list"};
  for (const V& one : items) all.value += static_cast<double>(one.value);
  return all;
}
template <kerntab::detail::field_name Name>
Column named(auto&, Cpu, const auto&...) {
  return {Dtype::list, 0, Name.chars};
}
Column zero(auto&, Cpu, Column& x) { return x.value = 0, x; }

KERNTAB_FAMILY(AddRows, Add, ((V, Views)), (Cpu, (V, V)->V, runtime, plus<V>));
KERNTAB_KERNELS(OtherAddRows, Add, (Fast, (Real, Real)->Column, runtime, named<"fast">),
                (Cpu, (Int, std::string)->Column, runtime, named<"text">),
                (Cpu, (Int)->std::string, runtime, named<"never compiled">));
KERNTAB_FAMILY(CastRows, Cast, ((From, Views), (To, Views)),
               (Cpu, (From)->To, runtime, convert<To>));
KERNTAB_KERNELS(ScaleRows, Scale, (Cpu, (Real)->Real, runtime, times));
KERNTAB_KERNELS(SumRows, Sum, (Cpu, (kerntab::vec<Int>)->Column, runtime, total<Int>),
                (Cpu, (kerntab::vec<Real>)->Column, runtime, total<Real>),
                (Cpu, (Real, Real)->Column, runtime, named<"pair">),
                (Cpu, (Column, Column)->Column, runtime, named<"default">));
KERNTAB_KERNELS(MixRows, Mix, (Cpu, (Int, Real)->Column, runtime, named<"left">),
                (Cpu, (Real, Int)->Column, runtime, named<"right">));
KERNTAB_KERNELS(ClearRows, Clear, (Cpu, (kerntab::mut<Column>)->Column, runtime, zero));
KERNTAB_KERNELS(IsNullRows, IsNull, (Cpu, (Real)->Column, runtime, named<"real">),
                (Cpu, (Column)->Column, runtime, named<"default">));

struct Kernels : kerntab::registry<AddRows, OtherAddRows, CastRows, ScaleRows, SumRows, MixRows,
                                   ClearRows, IsNullRows> {};
using Session = kerntab::eager_session<Kernels>;
using Functions = kerntab::functions<Session, Column>;

}  // namespace columns
