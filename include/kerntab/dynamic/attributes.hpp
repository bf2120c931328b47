#pragma once

/// An op's struct as constant data, from which a caller who cannot name its type makes one.

#include <cstddef>
#include <kerntab/dynamic/box.hpp>
#include <kerntab/dynamic/dispatch_result.hpp>
#include <kerntab/support/detail/floats.hpp>
#include <kerntab/table/fields.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kerntab {

/// One attribute of a kernel's op.
struct attribute_info {
  std::string_view name;
  type_id type;
  box default_value{};  ///< Empty when the attribute must be given.
};

/// Attributes by name, for `make_op`.
using named_attributes = std::map<std::string, box, std::less<>>;

namespace detail {

struct attribute_record {
  std::string_view name;
  type_id type;
  box (*make_default)();          ///< An empty box for an attribute that must be given.
  box (*convert)(box_ref other);  ///< The same value as a `type`, or an empty box.
};

struct op_record {
  type_id type;
  std::span<const attribute_record> attributes;
  box (*make)(const box_ref* values);  ///< From one value of the right type for each attribute.
};

template <class T>
struct converter {
  KERNTAB_DETAIL_PER_ISA static box from(box_ref other) {
    if constexpr (plain_number<T>) {
      if (const auto read = other.type().record().number) {
        if (const std::optional<T> same = exactly<T>(read(other.data()))) return *same;
      }
    }
    return {};
  }
};
template <class T>
struct converter<std::optional<T>> {
  KERNTAB_DETAIL_PER_ISA static box from(box_ref other) {
    if (other.type() == type_of<std::nullopt_t>) return std::optional<T>();
    if (other.type() == type_of<T> && other.is_takeable()) return std::optional<T>(other.take<T>());
    box same = converter<T>::from(other);
    return same.has_value() ? box(std::optional<T>(std::move(same).get<T>())) : box();
  }
};

template <class Op, class Attribute>
KERNTAB_DETAIL_PER_ISA box boxed_default() {
  if constexpr (Attribute::has_default) return default_of<Op, Attribute>();
  return converter<typename Attribute::type>::from(std::nullopt);  // An optional needs no default.
}

template <class Op, class... A>
KERNTAB_DETAIL_PER_ISA box op_from([[maybe_unused]] const box_ref* values) {
  return Op{(values++)->take<typename A::type>()...};
}

template <class Op, class... A>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr attribute_record attribute_records[] = {
    {A::name.chars, type_of<typename A::type>, boxed_default<Op, A>,
     converter<typename A::type>::from}...,
    {"", type_of<void>, nullptr, nullptr}};  // An array cannot be empty.

template <class Op, class... A>
constexpr op_record describe_op(mp::mp_list<A...> /*attributes*/) {
  return {type_of<Op>, {attribute_records<Op, A...>, sizeof...(A)}, op_from<Op, A...>};
}

template <class Op>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr op_record op_record_of =
    describe_op<Op>(attribute_list_t<Op>{});

[[gnu::cold]] inline std::string no_such_attribute(const op_record& op, std::string_view quoted) {
  std::string known;
  for (const attribute_record& one : op.attributes) add_known_name(known, one.name);
  return join({op.type.name(), " has no attribute ", quoted, known});
}

[[gnu::cold]] inline std::string wrong_count(const op_record& op, std::size_t given) {
  const std::size_t count = op.attributes.size();
  return join({op.type.name(), " has ", count, count == 1 ? " attribute" : " attributes", ", but ",
               given, given == 1 ? " is given" : " are given"});
}

template <std::same_as<box_ref> Ref>
dispatch_result make_op(const op_record& op, std::span<const Ref> given) {
  const std::size_t count = op.attributes.size();
  if (given.size() > count) return wrong_operand({wrong_count(op, given.size())});
  std::size_t present = 0;
  for (const Ref& one : given) present += one.type() != type_id() ? 1U : 0U;
  std::vector<decltype(op.make(given.data()))> made(count);
  std::vector<Ref> values(given.begin(), given.end());
  values.resize(count);
  for (std::size_t i = 0; i != count; ++i) {
    const attribute_record& wanted = op.attributes[i];
    const type_id type = values[i].type();
    if (type == wanted.type) {
      if (!values[i].is_takeable()) return wrong_operand({needs_temporary(type.name(), false)});
      continue;
    }
    made[i] = type == type_id() ? wanted.make_default() : wanted.convert(values[i]);
    if (!made[i].has_value() && type == type_id())
      return wrong_operand(
          {wrong_count(op, present), ", and ", quote(wanted.name), " has no default"});
    if (!made[i].has_value()) {
      return wrong_operand({"the attribute ", quote(wanted.name), " of ", op.type.name(), " is a ",
                            wanted.type.name(), ", which cannot hold this ", type.name()});
    }
    values[i] = std::move(made[i]);
  }
  return {op.make(values.data())};
}

template <std::same_as<named_attributes> Named, class Ref = box_ref>
dispatch_result make_op(const op_record& op, const Named& named) {
  std::vector<Ref> in_order(op.attributes.size());
  for (const auto& [name, value] : named) {
    std::size_t at = 0;
    while (at != in_order.size() && op.attributes[at].name != name) ++at;
    if (at == in_order.size()) return wrong_operand({no_such_attribute(op, quote(name))});
    in_order[at] = value;
  }
  return make_op<Ref>(op, in_order);
}

}  // namespace detail
}  // namespace kerntab
