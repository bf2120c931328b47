#include <kerntab/program.hpp>

#include "extension/common.hpp"

namespace private_test {

using namespace extension;
using syft::FixedPrecision;

// [chain]
struct Kernels
    : with_wrapper<syft::FixedPrecisionKernels, Private, syft::FixPrecision, syft::FloatPrecision> {
};

TEST_CASE("private, fixed precision and additive shares go through Slice, encoding and reveal") {
  eager_session<Kernels> session;
  const Private<HostFloat64Tensor> x{
      {alice, {1.5, -2.25, 3.125}}, {"alice", "bob"}, {"#pay"}, "by month"};
  const auto shared = share(session, four, syft::fix_precision(session, alice, 10, 3, x));
  const std::string bytes = encode_value(slice(session, four, SliceInfo::numpy("1:"), shared));

  const auto back = decode_value<Private<FixedPrecision<AdditiveRing64Tensor>>>(bytes);
  const auto y = syft::float_precision(session, bob, reveal(session, bob, back));
  CHECK(y.child.to_vector() == std::vector{-2.25, 3.125});
  CHECK((y.tags == x.tags && y.description == "by month"));
  CHECK_ERROR("eve may not see this private value, which is for (alice, bob)",
              reveal(session, eve, back));
}
// [chain]

const Private<HostRing64Tensor> secret{ring({1, 2}), {"alice", "bob"}};

TEST_CASE("no op takes a private value to another role") {
  program_session<Kernels> session;
  CHECK(identity(session, bob, secret).placement() == bob);
  CHECK_ERROR("eve may not", identity(session, eve, secret));
  CHECK_ERROR("eve may not", slice(session, eve, {}, secret));
  CHECK_ERROR("eve may not", output(session, eve, "y", secret));
  CHECK_ERROR("carole may not",
              mirror(session, Mirrored3Placement("alice", "bob", "carole"), secret));
  CHECK_ERROR(
      "differ in their field allowed",
      add(session, alice, Private<HostRing64Tensor>{ring({0, 0}), {"alice", "eve"}}, secret));
  const Private<BooleanTensor> logical{share(session, three, HostBitTensor(alice, {true})),
                                       {"alice"}};
  CHECK_ERROR("bob may not", index_axis(session, bob, 0, 0, logical));
  CHECK(session.results.empty());
}

using Hidden = Private<HostRing64Tensor>;
auto own_neg(auto& /*session*/, const HostPlacement& /*host*/, const auto& x) { return x; }
// clang-format off
KERNTAB_KERNELS(OwnNeg, Neg, (HostPlacement, (Hidden) -> Hidden, concrete, own_neg));
// clang-format on

TEST_CASE("a row of the user's keeps the check") {
  eager_session<overlay<OwnNeg, Kernels>> eager;
  CHECK(neg(eager, bob, secret).child == secret.child);
  CHECK_ERROR("eve may not", neg(eager, eve, secret));
  tracing_session<overlay<OwnNeg, Kernels>> tracer;
  const symbolic<Hidden> traced = secret.with_child(input.as<HostRing64Tensor>(tracer, alice, "x"));
  CHECK_ERROR("eve may not", neg(tracer, eve, traced));
}

TEST_CASE("it is refused inside other wrappers too, and while lowering") {
  struct Inside
      : with_wrapper<with_wrapper<registry<RevealRows, ShareRows>, Private>, FixedPrecision> {};
  using Deep = registry<builtin, Inside>;
  eager_session<Deep> session;
  const auto shared =
      share(session, three, FixedPrecision<Private<HostRing64Tensor>>{secret, 10, 1});
  CHECK(reveal(session, bob, shared).child.child == secret.child);
  CHECK_ERROR("carole may not", reveal(session, carole, shared));

  tracing_session<Deep> tracer;
  const Private<symbolic<HostRing64Tensor>> x{input.as<HostRing64Tensor>(tracer, alice, "x"),
                                              {"alice"}};
  CHECK_ERROR("bob may not", reveal(tracer, bob, share(tracer, three, x)));
}

TEST_CASE_TEMPLATE("decoding finds its holders inside types that have no placement", T,
                   Float64Tensor, std::vector<HostFloat64Tensor>, std::optional<HostFloat64Tensor>,
                   FixedPrecision<Tensor>) {
  const HostFloat64Tensor x(alice, {1.5});
  const auto held = [&] {
    if constexpr (wrapper<T>) {
      return T{x, 10, 1};
    } else {
      return T{x};
    }
  };
  const std::string bytes = encode_value(Private<T>{held(), {"alice"}});
  CHECK(decode_value<Private<T>>(bytes).allowed.size() == 1);
  CHECK_ERROR("eve may not", decode_value<Private<T>>(bytes, {.owners = {{"alice", "eve"}}}));
}

TEST_CASE("encoding cannot hand it to another role either") {
  using Deep = FixedPrecision<Private<HostRing64Tensor>>;
  const Deep deep{secret, 10, 1};
  CHECK_ERROR("eve may not", encode_value(deep, "eve"));
  const std::string bytes = encode_value(deep, "bob");
  CHECK(decode_value<Deep>(bytes, {.owners = {{"alice", "bob"}}}).placement() == bob);
  CHECK_ERROR("eve may not", decode_value<Deep>(bytes, {.owners = {{"alice", "eve"}}}));
}

}  // namespace private_test
