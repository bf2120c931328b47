#include <kerntab/tensor/ndarray.hpp>
#include <kerntab/tensor/print.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"

using namespace kerntab;

namespace {

using Numbers = ndarray<std::int64_t>;

Numbers counting(const extents& shape) {
  return Numbers::generate(shape, [](std::size_t i) { return static_cast<std::int64_t>(i); });
}

TEST_CASE("nested lists give their shape") {
  CHECK(Numbers({{1, 2, 3}, {4, 5, 6}}).shape() == extents{2, 3});
  CHECK(Numbers({{1}, {2}}).shape() == extents{2, 1});
  CHECK(Numbers{{{1, 2}}}.shape() == extents{1, 1, 2});
  CHECK(Numbers{{}, {}}.shape() == extents{2, 0});
  CHECK(Numbers{{1, 2}, {3, -4}}(1, 1) == -4);
  CHECK(Numbers({5}, {})() == 5);
  CHECK_ERROR("ragged", Numbers{{1, 2}, {3}});
  CHECK_ERROR("ragged", Numbers{1, {2, 3}});
  CHECK_ERROR("0 or 1", ndarray<bool>{0, 2});
}

TEST_CASE("sizes and positions are checked") {
  CHECK_ERROR("3 elements do not fill shape [2, 2]", Numbers({1, 2, 3}, {2, 2}));
  CHECK_ERROR("index -1 is out of range for axis 1", counting({2, 2})(0, -1));
  CHECK_ERROR("takes 2 indexes, not 1", counting({2, 2})(0));
  CHECK_ERROR("past the limit", counting({0, std::size_t{1} << 62U, 8}));
  CHECK_ERROR("limit of 32", extents(33));
  std::int64_t small[3];
  CHECK_ERROR("buffer of 3", counting({2, 2}).copy_to(small));
}

TEST_CASE("a borrowed buffer is not copied") {
  std::vector<std::int64_t> buffer = {1, 2, 3, 4};
  const Numbers column = Numbers::borrow(buffer, {2, 2}).index_axis(1, 1);
  buffer[3] = 9;
  CHECK(column == Numbers{2, 9});
}

TEST_CASE("a view keeps its storage alive, and allocates nothing up to rank 6") {
  const Numbers row = counting({3, 3}).index_axis(0, 2);
  CHECK(row == Numbers{6, 7, 8});

  const Numbers x = counting({2, 2, 2, 2, 2, 2});
  const SliceInfo ranges = SliceInfo::numpy("::-1, :, 1:, :, :, ::2");
  std::vector<Numbers> views;
  views.reserve(200);
  const std::size_t before = test::allocated_bytes();
  for (int i = 0; i != 100; ++i) {
    views.push_back(x.slice(ranges));
    views.push_back(x.index_axis(3, 1));
  }
  CHECK(test::allocated_bytes() == before);
}

TEST_CASE("a tensor that was moved from is empty") {
  Numbers pair[] = {counting({2, 2}), counting({1})};
  pair[1] = std::move(pair[0]);
  CHECK(pair[1] == counting({2, 2}));
  CHECK(pair[0] == counting({0}));
}

TEST_CASE("rank 32 works") {
  extents shape(32);
  for (std::size_t axis = 0; axis != 32; ++axis) shape[axis] = axis % 16 == 0 ? 2 : 1;
  CHECK(counting(shape).slice(SliceInfo::numpy("::-1")).index_axis(16, 1).to_vector() ==
        std::vector<std::int64_t>{3, 1});
  CHECK_ERROR("limit of 32", shape.push_back(1));
}

TEST_CASE("equality looks at shape and elements, not at layout") {
  CHECK(counting({4}).slice(SliceInfo::numpy("::-2")) == Numbers{3, 1});
  CHECK(counting({4}) != counting({2, 2}));
  CHECK(Numbers::full({2}, 7) != Numbers{7, 8});
  CHECK(ndarray<bool>{{1, 0, 0}, {1, 1, 0}}.index_axis(1, 0) == ndarray<bool>{1, 1});
}

TEST_CASE("tensors print as in NumPy") {
  CHECK(to_string(Numbers{{1, -20}, {300, 4}}) == "[[  1 -20]\n [300   4]]");
  CHECK(to_string(counting({2, 1, 2})) == "[[[0 1]]\n\n [[2 3]]]");
  CHECK(to_string(ndarray<double>{1, -2.25}) == "[ 1.   -2.25]");
  CHECK(to_string(counting({2000})) == "[   0    1    2 ... 1997 1998 1999]");
  CHECK(to_string(counting({0, 3})) == "[]");
  CHECK(to_string(counting({})) == "0");
  CHECK(to_string(ndarray<uint128>{-1}) == "[340282366920938463463374607431768211455]");
}

}  // namespace
