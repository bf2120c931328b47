#include <kerntab/tensor/ndarray.hpp>

#include "support/check.hpp"

using namespace kerntab;

template <class Info>
concept takes_a_flat_list = requires { Info::numpy({0, 2}); };
static_assert(!takes_a_flat_list<SliceInfo>, "it would be a null string");

TEST_CASE("text and code give the same slice") {
  const SliceInfo expected = SliceInfo::numpy({{1, 4}, {.step = -2}});
  for (const char* const text : {"1:4, ::-2", "1:4:,::-2", " [ 1 : +4 : 1 ,\t: : -2, ]\r\n"})
    CHECK(SliceInfo::numpy(text) == expected);
  CHECK(to_string(expected) == "1:4, ::-2");
  CHECK(SliceInfo::moose("1:4, ::-2") != expected);
  CHECK(SliceInfo::moose({{0, 4}}) == SliceInfo::moose("0:4"));
  CHECK(SliceInfo::numpy("").ranges().empty());
}

TEST_CASE("bad text is refused with its cause") {
  CHECK_ERROR("use IndexAxis", SliceInfo::numpy("1:2, 3"));
  CHECK_ERROR("not '...'", SliceInfo::numpy("..., 1:"));
  CHECK_ERROR("not ''", SliceInfo::numpy("1:,,2:"));
  CHECK_ERROR("more than two colons", SliceInfo::numpy("1:2:3:"));
  CHECK_ERROR("'1.5' is not a whole number", SliceInfo::numpy("1.5:"));
  CHECK_ERROR("'+-1' is not", SliceInfo::numpy("+-1:"));
  CHECK_ERROR("fits 64 bits", SliceInfo::numpy(":9223372036854775808"));
  std::string many;
  for (int axis = 0; axis != 33; ++axis) many += ":,";
  CHECK_ERROR("limit of 32", SliceInfo::numpy(many));
}

TEST_CASE("the two rules differ where they should") {
  using Numbers = ndarray<std::int64_t>;
  const Numbers x = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  CHECK(x.slice(SliceInfo::moose("2:5:-1")) == Numbers{4, 3, 2});
  CHECK(x.slice(SliceInfo::numpy("2:5:-1")).size() == 0);
  CHECK(x.slice(SliceInfo::moose("5:2:-1")).size() == 0);
  CHECK(x.slice(SliceInfo::numpy("5:2:-1")) == Numbers{5, 4, 3});
  CHECK(x.slice(SliceInfo::numpy("8:11")) == Numbers{8, 9});
  CHECK_ERROR("outside axis 0 of shape [10]", x.slice(SliceInfo::moose("8:11")));
  CHECK_ERROR("exactly one per axis", x.slice(SliceInfo::moose("")));
  CHECK(x.slice(SliceInfo::numpy("::-9223372036854775808")) == Numbers{9});
  CHECK(x.slice(SliceInfo::numpy("-9223372036854775808:9223372036854775807:9223372036854775807")) ==
        Numbers{0});
}
