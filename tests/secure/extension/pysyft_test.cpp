#include <kerntab/program.hpp>
#include <random>

#include "extension/common.hpp"
#include "pysyft/crt.hpp"
#include "pysyft/eigen.hpp"
#include "pysyft/multi_pointer.hpp"
#include "pysyft/placeholder.hpp"
#include "pysyft/promise.hpp"
#include "pysyft/string.hpp"

namespace pysyft_test {

using namespace extension;
using namespace syft;

HostFloat64Tensor reals(const std::vector<double>& numbers, const HostPlacement& host = alice) {
  return {host, numbers, {numbers.size()}};
}

TEST_CASE("fixed precision works in any base") {
  eager_session<FixedPrecisionKernels> session;
  const auto thirds = fix_precision(session, alice, 3, 2, reals({2, -0.5}));
  CHECK(thirds.child == ring({18, 0 - std::uint64_t{4}}));
  CHECK(float_precision(session, alice, thirds)(1) == doctest::Approx(-4.0 / 9));
}

TEST_CASE("residues add, subtract and multiply as integers do") {
  const std::vector<std::uint32_t> moduli = {883, 887, 907, 911, 919, 929, 937,
                                             941, 947, 953, 967, 971, 977};
  const Integer product = product_of(moduli);
  CHECK(msb(product) + 1 == 129);
  std::mt19937_64 chance(7);
  Integers x{{product / 2, -(product / 2), 0}};
  Integers y{{0, 0, -1}};
  for (int i = 0; i != 20; ++i) {
    x.numbers.emplace_back(static_cast<std::int64_t>(chance()));
    y.numbers.emplace_back(static_cast<std::int64_t>(chance()));
  }
  eager_session<CrtKernels> session;
  const Residues a = to_residues(session, alice, moduli, x);
  const Residues b = to_residues(session, alice, moduli, y);
  const Integers sum = from_residues(session, alice, add(session, alice, a, b));
  const Integers difference = from_residues(session, alice, sub(session, alice, a, b));
  const Integers multiple = from_residues(session, alice, mul(session, alice, a, b));
  for (std::size_t i = 0; i != x.numbers.size(); ++i) {
    CHECK((sum.numbers[i] == x.numbers[i] + y.numbers[i]));
    CHECK((difference.numbers[i] == x.numbers[i] - y.numbers[i]));
    CHECK((multiple.numbers[i] == x.numbers[i] * y.numbers[i]));
  }
  CHECK_ERROR("too large", to_residues(session, alice, moduli, Integers{{product / 2 + 1}}));
  CHECK_ERROR("coprime", to_residues(session, alice, {6, 9}, Integers{}));
  CHECK_ERROR("different moduli",
              add(session, alice, a, to_residues(session, alice, {7}, Integers{})));
}

TEST_CASE("a multi-pointer fans an op out") {
  const Hosts hosts{{bob, carole}};
  eager_session<MultiPointerKernels> session;
  const Pointers own{{reals({10, 20}, carole), reals({1, 2}, bob)}};
  const Pointers sum = slice(session, hosts, SliceInfo::numpy("1:"),
                             add(session, hosts, own, identity(session, hosts, reals({100, 200}))));
  CHECK((sum.parts[0] == reals({202}) && sum.parts[0].placement() == bob));
  CHECK(sum_parts(session, alice, sum) == reals({422}));
  CHECK_ERROR("nothing on HostPlacement(eve)", slice(session, Hosts{{eve}}, {}, own));

  symbolic_session<MultiPointerKernels> lowering;
  slice(lowering, hosts, {},
        identity(lowering, hosts, input.as<HostFloat64Tensor>(lowering, alice, "x")));
  CHECK(lowering.recorded().size() == 5);
}

TEST_CASE("a placeholder is bound after its plan is made") {
  eager_session<PlaceholderKernels> session;
  const Placeholder<HostFloat64Tensor> x("x");
  const PlannedTensor plan = add(session, alice, x.planned(),
                                 slice(session, alice, SliceInfo::numpy("::-1"), x.planned()));
  CHECK_ERROR("the placeholder x is not bound", plan.run());
  x.bind(reals({1, 2, 4}));
  CHECK(plan.run() == reals({5, 4, 5}));
  x.bind(reals({3}));
  CHECK(plan.run() == reals({6}));
}

TEST_CASE("a promise runs when its last input arrives") {
  eager_session<PromiseKernels> session;
  const Promise x, y, never;
  const Promise z = slice(session, alice, SliceInfo::numpy("1:"),
                          mul(session, alice, add(session, alice, x, y), x));
  const Promise failed = add(session, alice, slice(session, alice, SliceInfo::numpy("::0"), x), x);
  add(session, alice, never, never);
  y.keep(reals({1, 2}));
  CHECK_ERROR("not been kept yet", z.get());
  x.keep(reals({3, 4}));
  CHECK(z.get() == reals({24}));
  CHECK_ERROR("step 0", failed.get());
  CHECK_ERROR("kept already", x.keep(reals({})));
}

TEST_CASE("a string slices as in Python, or as in moose") {
  eager_session<StringKernels> session;
  const String digits = add(session, alice, String{"01234"}, String{"56789"});
  CHECK(slice(session, alice, SliceInfo::numpy("5:2:-1"), digits).chars == "543");
  CHECK(slice(session, alice, SliceInfo::moose("2:5:-1"), digits).chars == "432");
  CHECK(slice(session, alice, SliceInfo::numpy("-3:99:2"), digits).chars == "79");
  CHECK(slice(session, alice, SliceInfo::numpy("4:4"), digits).chars.empty());
  CHECK(index_axis(session, alice, 0, 3, digits).chars == "3");
  CHECK_ERROR("no such character", index_axis(session, alice, 0, 10, digits));
}

TEST_CASE("an Eigen matrix is sliced in place") {
  eager_session<EigenSliceRows> session;
  Eigen::MatrixXd matrix(3, 4);
  matrix << 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11;
  const EigenView flipped = slice(session, alice, SliceInfo::numpy("::-1, 1:"), view_of(matrix));
  EigenView corners = slice(session, alice, SliceInfo::numpy("::2, ::-2"), flipped);
  CHECK((corners.rows() == 2 && corners.cols() == 2));
  CHECK(std::vector{corners(0, 0), corners(0, 1), corners(1, 0), corners(1, 1)} ==
        std::vector<double>{11, 9, 3, 1});
  corners(0, 1) = -1;
  CHECK(matrix(2, 1) == -1);
}

}  // namespace pysyft_test
