// Copying views out, at whichever level of processor KERNTAB_CPU leaves.

#include <kerntab/tensor/ndarray.hpp>

#include "support/check.hpp"
#include "support/model.hpp"

namespace test {
namespace {

using namespace kerntab;

template <class T>
T element_at(number position) {
  const std::uint64_t mixed = static_cast<std::uint64_t>(position + 1) * 0x9e3779b97f4a7c15;
  return std::is_same_v<T, bool> ? static_cast<T>((mixed ^ (mixed << 17U)) >> 63U)
                                 : static_cast<T>(mixed);
}

template <class T>
void check_slices(const sizes& shape, const std::vector<std::vector<range>>& slices) {
  model expected = positions(shape);
  // A buffer of the exact size, so that a sanitizer sees any read past it.
  std::vector<T> buffer(expected.values.size());
  for (std::size_t i = 0; i != buffer.size(); ++i) buffer[i] = element_at<T>(i);
  ndarray<T> view(buffer, extents(shape));
  if constexpr (!std::is_same_v<T, bool>) view = ndarray<T>::borrow(buffer, extents(shape));

  for (const auto& ranges : slices) {
    const auto next = model_slice(expected, ranges, false);
    if (!next) return;
    expected = *next;
    view = view.slice(SliceInfo::numpy(text_of(ranges)));
    std::vector<T> elements(expected.values.size());
    for (std::size_t i = 0; i != elements.size(); ++i)
      elements[i] = element_at<T>(expected.values[i]);
    INFO(text_of(ranges), " of ", text_of(model{shape, {}}));
    CHECK(view.copy().to_vector() == elements);
  }
}

TEST_CASE_TEMPLATE("a slice of a slice matches the model", T, bool, float, std::uint64_t, uint128) {
  std::mt19937_64 random(2);
  for (int round = 0; round != 1500; ++round) {
    const sizes shape = round % 10 == 0 ? sizes{3, 67} : random_shape(random);
    check_slices<T>(shape, {random_ranges(random, shape), random_ranges(random, shape)});
  }
}

TEST_CASE("long runs of bits at every offset") {
  for (std::int64_t start = 0; start != 66; ++start)
    check_slices<bool>({3, 999}, {{{}, {start, {}}}});
}

TEST_CASE("copies that are large enough for two threads") {
  check_slices<uint128>({530001}, {{{{}, {}, -1}}, {{{}, {}, 2}}});
  check_slices<uint128>({3, 101, 1000}, {{{}, {1, {}}, {2, {}}}});
}

}  // namespace
}  // namespace test
