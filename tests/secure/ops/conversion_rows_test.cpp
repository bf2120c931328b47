#include "ops/row_walk.hpp"

namespace test {
namespace {

struct cast_spec : spec {
  static std::vector<example<Cast>> examples(const domain& in, const domain& out) {
    if (in.kind == domain::ring || out.kind == domain::ring)
      return {{{}, {sample(in, {9})}, sample(in, {9})}};
    const model x{{4},
                  in.kind == domain::bit ? std::vector<number>{0, 1, 1, 0}
                                         : std::vector<number>{0, 3, 8, 1003}};
    model y = x;
    for (number& value : y.values) {
      const number eighths = in.kind == domain::real ? value : 8 * value;
      value = out.kind == domain::bit    ? number{eighths != 0}
              : out.kind == domain::real ? eighths
                                         : eighths / 8;
    }
    return {{{}, {x}, y}};
  }
};
TEST_ROWS(CastRows, cast_spec)

// From eighths to quarters, rounding toward zero.
model eighths() { return {{2, 3}, {0, 1, -1, 7, -7, -8000}}; }
model quarters() { return {{2, 3}, {0, 0, 0, 3, -3, -4000}}; }
model decoded() { return {{2, 3}, {0, 0, 0, 6, -6, -8000}}; }

struct ring_encode_spec : spec {
  static std::vector<example<RingFixedpointEncode>> examples(const domain& /*in*/,
                                                             const domain& /*out*/) {
    return {{{2, 2, 20}, {eighths()}, quarters()},
            {{10, 2, {}}, {eighths()}, {{2, 3}, {0, 12, -12, 87, -87, -100000}}}};
  }
};
TEST_ROWS(RingFixedpointEncodeRows, ring_encode_spec)

struct ring_decode_spec : spec {
  static std::vector<example<RingFixedpointDecode>> examples(const domain& /*in*/,
                                                             const domain& /*out*/) {
    return {{{2, 2}, {quarters()}, decoded()}, {{10, 2}, {{{2}, {250, -75}}}, {{2}, {20, -6}}}};
  }
};
TEST_ROWS(RingFixedpointDecodeRows, ring_decode_spec)

struct encode_spec : spec {
  static std::vector<example<FixedpointEncode>> examples(const domain& /*in*/,
                                                         const domain& /*out*/) {
    // A half goes away from zero.
    return {{{test_precision.integral, test_precision.fractional},
             {eighths()},
             {{2, 3}, {0, 1, -1, 4, -4, -4000}}}};
  }
};
TEST_ROWS(FixedpointEncodeRows, encode_spec)

struct decode_spec : spec {
  static std::vector<example<FixedpointDecode>> examples(const domain& /*in*/,
                                                         const domain& /*out*/) {
    return {{{}, {quarters()}, decoded()}};
  }
};
TEST_ROWS(FixedpointDecodeRows, decode_spec)

}  // namespace
}  // namespace test
