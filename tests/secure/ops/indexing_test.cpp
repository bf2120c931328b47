// Slice and IndexAxis on every tensor type, on a host and through share, op, reveal.

#include <algorithm>
#include <fstream>
#include <iterator>
#include <kerntab/kerntab.hpp>
#include <sstream>

#include "support/check.hpp"
#include "support/values.hpp"

namespace test {
namespace {

struct indexing_case {
  std::string op;
  sizes shape;
  std::string argument;
  std::optional<model> sources;  ///< The position in the input of each element of the result.
};

sizes numbers_in(std::string text) {
  std::replace_if(text.begin(), text.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
  std::istringstream in(text);
  return {std::istream_iterator<std::size_t>(in), {}};
}

/// Gives each position a value that tells it from its neighbours, even as a bit.
model filled(model x, const domain& elements) {
  for (number& value : x.values) {
    if (elements.kind == domain::real) continue;
    const auto mixed = static_cast<std::uint64_t>(value + 1) * 0x9e3779b97f4a7c15;
    value = elements.fitted(
        static_cast<number>(uint128{mixed} << 64U | (mixed ^ (mixed >> 29U) ^ (mixed >> 47U))));
  }
  return x;
}

template <class Placement, class T>
T apply(const indexing_case& one, const Placement& placement, const T& x) {
  linked_session<builtin> session;
  if (one.op == "index_axis") {
    const sizes at = numbers_in(one.argument);
    return index_axis(session, placement, at.at(0), at.at(1), x);
  }
  return slice(
      session, placement,
      SliceInfo(one.op == "slice_moose" ? slice_rule::moose : slice_rule::numpy, one.argument), x);
}

template <class Action>
void expect(const indexing_case& one, const domain& elements, Action action) {
  if (one.sources) {
    CHECK(read(action()).contents == filled(*one.sources, elements));
  } else {
    CHECK_THROWS_AS(action(), error);
  }
}

template <class T, class Logical = Tensor>
void check_type(const indexing_case& one) {
  INFO(type_name<T>);
  linked_session<builtin> session;
  const domain elements = io<T>::elements;
  const T x = io<T>::make(filled(positions(one.shape), elements));
  expect(one, elements, [&] { return apply(one, alice(), x); });
  expect(one, elements, [&] { return apply(one, bob(), Logical(x)); });
  if constexpr (has_kernel<decltype(session), Share, ReplicatedPlacement, T>) {
    expect(one, elements, [&] {
      return reveal(session, dave(), apply(one, parties(), share(session, parties(), x)));
    });
  } else {
    expect(one, elements, [&] {
      return demirror(session, dave(), apply(one, mirrors(), mirror(session, mirrors(), x)));
    });
  }
}

void check_case(const indexing_case& one) {
  INFO(one.op, " ", one.argument, " of ", text_of(model{one.shape, {}}));
  check_type<HostBitTensor>(one);
  check_type<HostFloat32Tensor>(one);
  check_type<HostFloat64Tensor>(one);
  check_type<HostUint64Tensor>(one);
  check_type<HostFixed64Tensor>(one);
  check_type<HostFixed128Tensor>(one);
  check_type<HostRing64Tensor, HostRing64Tensor>(one);
  check_type<HostRing128Tensor, HostRing128Tensor>(one);
}

TEST_CASE("random slices and indexes match the model") {
  std::mt19937_64 random(1);
  for (int round = 0; round != 200; ++round) {
    const sizes shape = random_shape(random);
    const model x = positions(shape);
    const std::vector<range> ranges = random_ranges(random, shape);
    check_case({"slice_numpy", shape, text_of(ranges), model_slice(x, ranges, false)});
    check_case({"slice_moose", shape, text_of(ranges), model_slice(x, ranges, true)});
    const std::size_t axis = random() % (shape.size() + 1);
    const std::size_t index = random() % 3;
    check_case({"index_axis", shape, std::to_string(axis) + ',' + std::to_string(index),
                model_index(x, axis, index)});
  }
}

TEST_CASE("the cases that NumPy computed" * doctest::test_suite("reference")) {
  const auto path = reference_file("indexing-cases.tsv");
  if (!path) return;
  std::ifstream file(*path);
  std::string line;
  std::getline(file, line);
  int count = 0;
  for (; std::getline(file, line); ++count) {
    std::istringstream fields(line);
    std::string column[5];
    for (std::string& field : column) std::getline(fields, field, '\t');
    indexing_case one{column[0], numbers_in(column[1]), column[2], std::nullopt};
    const sizes sources = numbers_in(column[4]);
    if (column[3] != "error")
      one.sources = model{numbers_in(column[3]), {sources.begin(), sources.end()}};
    check_case(one);
  }
  CHECK(count == 3000);
}

}  // namespace
}  // namespace test
