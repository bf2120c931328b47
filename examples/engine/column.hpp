#pragma once

// The engine's data model, and what tells kerntab of it.

#include <array>
#include <cstdint>
#include <kerntab/dispatch.hpp>
#include <memory>
#include <string_view>

namespace engine {

enum class Id : std::uint8_t {
  boolean = 1,
  int8 = 3,
  int16 = 5,
  int32 = 7,
  int64 = 9,
  float32 = 11,
  float64 = 12,
  string = 13,
  timestamp = 18,
  decimal = 23
};

struct Type {
  Id id = Id::boolean;
  int digits = 0;  // After the point, in a decimal or in a timestamp's seconds.
  bool operator==(const Type&) const = default;
};

// A column of one item stands for that item in every row.
struct Column {
  Type type;
  std::size_t size = 0, offset = 0;
  std::shared_ptr<void> values;
  std::shared_ptr<bool[]> nulls;  // Empty when nothing is null.

  [[nodiscard]] bool is_null(std::size_t i) const {
    return nulls && nulls.get()[offset + (size == 1 ? 0 : i)];
  }
  void set_null(std::size_t i) {
    if (!nulls) nulls = std::make_shared<bool[]>(size);
    nulls.get()[i] = true;
  }
};

// A column whose type is known: what a kernel makes.
template <class L>
struct Array : Column {
  static constexpr Id id = L::id;
  Array(std::size_t count, int digits)
      : Column{{id, digits},
               count,
               0,
               std::make_shared_for_overwrite<typename L::item[]>(count),
               {}} {}
  auto* items() { return static_cast<typename L::item*>(values.get()); }
};

// What a kernel reads.
template <Id Key, class Item>
struct View {
  static constexpr Id id = Key;
  using item = Item;
  const Column* column;
  const Item* items;
  std::size_t step;
  Item operator[](std::size_t i) const { return items[i * step]; }
};
KERNTAB_TYPE(Bool, View<Id::boolean, bool>);
KERNTAB_TYPE(Int8, View<Id::int8, std::int8_t>);
KERNTAB_TYPE(Int16, View<Id::int16, std::int16_t>);
KERNTAB_TYPE(Int32, View<Id::int32, std::int32_t>);
KERNTAB_TYPE(Int64, View<Id::int64, std::int64_t>);
KERNTAB_TYPE(Float32, View<Id::float32, float>);
KERNTAB_TYPE(Float64, View<Id::float64, double>);
KERNTAB_TYPE(String, View<Id::string, std::string_view>);
KERNTAB_TYPE(Timestamp, View<Id::timestamp, std::int64_t>);
KERNTAB_TYPE(Decimal, View<Id::decimal, std::int64_t>);

// In messages and logs, an array has the name of its type.
template <class L>
auto kerntab_name(std::type_identity<Array<L>>) -> decltype(kerntab_name(std::type_identity<L>{}));

using Numbers = kerntab::types<Int8, Int16, Int32, Int64, Float32, Float64, Decimal>;
using Castable = boost::mp11::mp_push_back<Numbers, Timestamp, Bool>;
using All = boost::mp11::mp_push_back<Castable, String>;

}  // namespace engine

// [alternatives]
template <>
struct kerntab::alternatives<engine::Column> {
  using list = engine::All;
  static constexpr auto keys = []<class... V>(types<V...>) { return std::array{V::id...}; }(list{});
  static engine::Id key(const engine::Column& x) { return x.type.id; }
  template <class V>
  static V get(const engine::Column& x) {
    return {&x, static_cast<const typename V::item*>(x.values.get()) + x.offset, x.size != 1};
  }
  template <class Output>
  static constexpr engine::Id key_of = Output::id;
};
// [alternatives]
