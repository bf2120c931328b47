#include <cmath>
#include <kerntab/kerntab.hpp>
#include <limits>

#include "support/check.hpp"
#include "support/values.hpp"

namespace test {
namespace {

using Session = linked_session<builtin>;

TEST_CASE("an error names the call that the user made, and the session goes on") {
  Session session;
  const auto x = io<ReplicatedFixed64Tensor>::make(positions({2, 3}));
  CHECK(error_of([&] { index_axis(session, parties(), 1, 3, x); }) ==
        "IndexAxis on ReplicatedPlacement(alice, bob, carole) with (ReplicatedFixed64Tensor): "
        "index 3 is out of range for axis 1 of shape [2, 3]");
  CHECK_ERROR("axis 2 is out of range for shape [2, 3]", index_axis(session, parties(), 2, 0, x));
  CHECK_ERROR("step 0 on axis 1", slice(session, parties(), SliceInfo::numpy(":, ::0"), x));
  CHECK(read(index_axis(session, parties(), 1, 2, x)).contents == model{{2}, {2, 5}});
}

TEST_CASE("shapes are sliced as one-axis tensors") {
  Session session;
  const HostShape scalar(alice(), {});
  CHECK_ERROR("bound outside", slice(session, alice(), SliceInfo::moose("0:1"), scalar));
  CHECK(slice(session, alice(), SliceInfo::numpy("0:1"), scalar) == scalar);
  CHECK(
      slice(session, alice(), SliceInfo::moose("1::2"), HostShape(alice(), {2, 3, 5, 7})).value() ==
      extents{3, 7});
}

TEST_CASE("fixed-point edges") {
  Session session;
  const auto encode = [&](double value, std::uint32_t integral = 14,
                          std::uint32_t fractional = 23) {
    return fixedpoint_encode.as<HostFixed64Tensor>(
        session, alice(), integral, fractional, HostFloat64Tensor(alice(), {{0, 0}, {value, 0}}));
  };
  const auto round_trip = [&](auto... arguments) {
    return fixedpoint_decode.as<HostFloat64Tensor>(session, alice(), encode(arguments...))(1, 0);
  };
  CHECK(round_trip(-16384) == -16384);
  CHECK(round_trip(std::nextafter(16384.0, 0.0)) == 16384 - 0x1p-23);
  CHECK(round_trip(-0x1p40, 40U, 23U) == -0x1p40);
  CHECK_ERROR("the element at [1, 0] is outside [-2^14, 2^14)", encode(16384));
  CHECK_ERROR("the element at [1, 0] is outside", encode(-16384.001));
  CHECK_ERROR("the element at [1, 0] is outside", encode(1e300));
  CHECK_ERROR("the element at [1, 0] is NaN", encode(std::nan("")));
  CHECK_ERROR("the element at [1, 0] is infinite",
              encode(-std::numeric_limits<double>::infinity()));
  CHECK_ERROR("do not fit a ring of 64 bits", encode(0, 41, 23));
  CHECK_ERROR("must fit a ring of 64 bits", encode(0, 0, 4000000000));
  CHECK_FALSE(mentions(error_of([&] { encode(777777); }), "777777"));
  CHECK_ERROR("(14, 23) and (14, 20)", add(session, alice(), encode(1), encode(1, 14, 20)));
}

TEST_CASE("operands that do not go together") {
  Session session;
  const HostRing64Tensor row(alice(), {1, 2, 3});
  const HostRing64Tensor square(alice(), {{1, 2}, {3, 4}});
  CHECK_ERROR("[3] and [2, 2] do not broadcast", add(session, alice(), row, square));
  CHECK_ERROR("[3] and [2, 2] differ", concat(session, alice(), 0, std::array{row, square}));
  CHECK_ERROR("axis 1 is out of range", concat(session, alice(), 1, std::array{row}));
  CHECK_ERROR("at least one input", concat(session, alice(), 0, std::vector<HostRing64Tensor>{}));
  CHECK_ERROR("at least one input", concat(session, alice(), 0, std::vector<HostFixed64Tensor>{}));
  CHECK_ERROR("holds a HostFloat32Tensor, not a Float64Tensor",
              add(session, alice(), Tensor(HostFloat64Tensor(alice(), {1})),
                  Tensor(HostFloat32Tensor(alice(), {1}))));
}

TEST_CASE("attributes and elements that are out of range") {
  Session session;
  const HostShape shape(alice(), {2});
  CHECK_ERROR("0 or 1", fill.as<HostBitTensor>(session, alice(), 2, shape));
  CHECK_ERROR("past the limit",
              fill.as<HostRing64Tensor>(session, alice(), 0,
                                        HostShape(alice(), {1U << 30U, 1U << 30U, 1U << 30U})));
  CHECK_ERROR("max_value", sample_seeded.as<HostRing64Tensor>(session, alice(), 9, shape,
                                                              HostSeed(alice(), {})));
  CHECK_ERROR("array of 64 bits",
              index_bit(session, alice(), 64, io<HostBitArray64>::make(positions({64}))));
  CHECK_ERROR("cannot move by 3 of 2",
              shl_dim(session, alice(), 3, 2, HostBitTensor(alice(), {1, 0})));
  CHECK_ERROR("at [1] does not fit",
              cast.as<HostUint64Tensor>(session, alice(), HostFloat64Tensor(alice(), {0, -1})));
  CHECK_ERROR("at [0] does not fit",
              cast.as<HostFloat32Tensor>(session, alice(), HostFloat64Tensor(alice(), {1e300})));
  CHECK_ERROR("no inputs", input.as<HostRing64Tensor>(session, alice(), "x"));
}

}  // namespace
}  // namespace test
