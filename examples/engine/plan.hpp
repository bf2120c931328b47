#pragma once

// Expressions that are planned once from types, and then run on any number of batches.

#include <functional>
#include <iostream>
#include <vector>

#include "kernels.hpp"

namespace engine {

using Batch = std::span<const Column>;

struct Expression {
  Type type;
  std::function<Column(Session&, Batch)> run;
};

inline Expression field(std::size_t position, Type type) {
  return {type, [=](Session&, Batch batch) {
            return position < batch.size() && batch[position].type == type
                       ? batch[position]
                       : throw kerntab::error("the batch does not fit the plan");
          }};
}

// An integer widens, or else becomes a decimal, and any number becomes a float64.
inline std::optional<int> cast_cost(Id from, Id to) {
  const bool is_whole = from >= Id::int8 && from <= Id::int64;
  if (is_whole && to > from && to <= Id::int64)
    return static_cast<int>(to) - static_cast<int>(from);
  if (is_whole && to == Id::decimal) return 10;
  if ((is_whole || from == Id::float32 || from == Id::decimal) && to == Id::float64) return 20;
  return std::nullopt;
}

inline Expression apply(const Functions::function& function, std::vector<Expression> operands,
                        Type type) {
  std::cout << "  " << to_string(function.info()) << '\n';
  return {type, [function, operands = std::move(operands)](Session& session, Batch batch) {
            std::vector<Column> values;
            values.reserve(operands.size());
            for (const Expression& one : operands) values.push_back(one.run(session, batch));
            return function(session, values);
          }};
}

inline Expression cast_to(Type type, const Expression& x) {
  if (x.type == type) return x;
  return apply(
      Functions::bind(cast.with({.digits = type.digits}), Cpu{}, {x.type.id}, {.output = type.id}),
      {x}, type);
}

inline Expression call(std::string_view name, std::vector<Expression> operands,
                       kerntab::named_attributes attributes = {}) {
  std::vector<Id> keys;
  int digits = 0;
  for (const Expression& one : operands)
    keys.push_back(one.type.id), digits = std::max(digits, one.type.digits);
  const auto type_of = [&](Id id) {
    return Type{id, id == Id::decimal || id == Id::timestamp ? digits : 0};
  };

  // [plan]
  const auto function =
      Functions::bind(name, kerntab::cpu::best(), keys,
                      {.cast_cost = cast_cost, .attributes = std::move(attributes)});
  for (std::size_t i = 0; i != keys.size(); ++i)
    operands[i] = cast_to(type_of(function.inputs()[i]), operands[i]);
  // [plan]
  return apply(function, operands, type_of(function.output().value_or(keys[0])));
}

}  // namespace engine
