// What users write kernels with.

#include <array>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/print.hpp>

#include "support/check.hpp"

namespace building_blocks {

using namespace kerntab;
using steps = std::array<std::int64_t, 2>;

TEST_CASE("a strided view stays inside its parent") {
  const ndarray<double> x{{1, 2, 3}, {4, 5, 6}};
  CHECK(x.strided({3, 2}, steps{1, 3}) == ndarray<double>{{1, 4}, {2, 5}, {3, 6}});
  CHECK(x.strided({2, 2}, steps{0, -4}, 5) == ndarray<double>{{6, 2}, {6, 2}});
  const ndarray<double> row = x.index_axis(0, 1).slice(SliceInfo::numpy("::-1"));
  CHECK(row.data()[2 * row.strides()[0]] == 4);
  CHECK(row.broadcast_to({2, 3}) == ndarray<double>{{6, 5, 4}, {6, 5, 4}});
  CHECK_ERROR("lead outside", x.strided({3, 2}, steps{1, 4}));
  CHECK_ERROR("lead outside", row.strided({1, 2}, steps{0, -3}));
  CHECK_ERROR("lead outside", x.strided({2, 2}, steps{INT64_MAX, INT64_MIN}));
  CHECK_ERROR("takes 1 strides, not 2", x.strided({3}, steps{1, 3}));
  CHECK_ERROR("does not broadcast to", x.broadcast_to({3}));
}

TEST_CASE("combine_elements is right for each function of two bits") {
  const ndarray<bool> a{{false}, {true}};
  const ndarray<bool> b{false, true};
  for (unsigned truth = 0; truth != 16; ++truth) {
    const auto f = [truth](bool x, bool y) { return (truth >> (2 * x + y) & 1U) != 0; };
    CHECK(combine_elements(a, b, f) ==
          ndarray<bool>{{f(false, false), f(false, true)}, {f(true, false), f(true, true)}});
  }
}

TEST_CASE("convert_exactly changes no number") {
  const ndarray<double> x{0, -1, 0x1p63};
  CHECK(convert_exactly<std::uint64_t>(x, "a ring", ring_sign::none, ring_sign::either) ==
        ndarray<std::uint64_t>({0, UINT64_MAX, std::uint64_t{1} << 63U}, {3}));
  CHECK_ERROR("[1] does not fit a ring", convert_exactly<std::uint64_t>(x, "a ring"));
  CHECK_ERROR("[2] does not fit a ring",
              convert_exactly<std::uint64_t>(x, "a ring", ring_sign::none, ring_sign::top_bit));
  CHECK_ERROR("[0] does not fit",
              convert_exactly<float>(ndarray<std::int64_t>{16777217}, "a float"));
  CHECK_ERROR("[0] does not fit", convert_exactly<float>(ndarray<double>{1e39}, "a float"));
  CHECK_ERROR(
      "[0] does not fit",
      convert_exactly<double>(ndarray<uint128>::full({1}, (uint128{1} << 100U) + 1), "a double"));
}

TEST_CASE("a tensor of many short axes prints briefly") {
  const std::vector<std::size_t> twos(24, 2);
  const std::string text = to_string(ndarray<double>::full(extents(twos), 1));
  CHECK(text.size() < 200000);
  CHECK(text.ends_with("...]"));
}

}  // namespace building_blocks
