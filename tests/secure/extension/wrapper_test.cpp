#include <kerntab/private.hpp>
#include <kerntab/program.hpp>
#include <kerntab/table/table_text.hpp>

#include "extension/common.hpp"
#include "pysyft/hooked.hpp"

namespace wrapper_test {

using namespace extension;
using syft::FixedPrecision, syft::Hooked;

struct Kernels : with_wrapper<syft::FixedPrecisionKernels, Hooked> {};
using Session = eager_session<Kernels>;
using Scaled = FixedPrecision<HostRing64Tensor>;

static_assert(
    has_kernel<Session, Slice, ReplicatedPlacement, FixedPrecision<ReplicatedRing64Tensor>>);
static_assert(
    has_kernel<Session, Slice, AdditivePlacement, Hooked<FixedPrecision<AdditiveRing64Tensor>>>);
static_assert(
    !has_kernel<Session, Slice, ReplicatedPlacement, Scaled>);  // The child has no such row.
static_assert(!has_kernel<Session, Mul, HostPlacement, Scaled, Scaled>);  // Not forwarded.
static_assert(
    !has_kernel<Session, Slice, HostPlacement, FixedPrecision<HostBitTensor>>);  // Not wrapped.
static_assert(!has_kernel<Session, Slice, HostPlacement,
                          FixedPrecision<Hooked<HostRing64Tensor>>>);  // The other order.
static_assert(type_name<FixedPrecision<ReplicatedRing64Tensor>> ==
              "FixedPrecision<ReplicatedRing64Tensor>");

const Scaled matrix{HostRing64Tensor(alice, {{1, 2, 3}, {4, 5, 6}}), 10, 2};

TEST_CASE("a wrapper has a row wherever its child has one") {
  using Wrapped = with_wrapper<registry<SliceRows, ConcatRows>, Hooked>;
  std::set<std::string> expected;
  for (const row_info& one : rows<registry<SliceRows, ConcatRows>>) {
    const std::string inside(one.output);
    const std::string input =
        one.op == "Concat" ? "vec<Hooked<" + inside + ">>" : "Hooked<" + inside + ">";
    expected.insert(
        detail::join({one.op, " on ", one.placement, ": (", input, ") -> Hooked<", inside, ">"}));
  }
  std::set<std::string> lifted;
  for (const row_info& one : rows<Wrapped>) {
    std::string text = to_string(one);
    if (const std::size_t gap = text.find("> >"); gap != std::string::npos) text.erase(gap + 1, 1);
    if (one.kernel == "forwarded" && one.file.ends_with("hooked.hpp")) lifted.insert(text);
  }
  CHECK(lifted == expected);
}

TEST_CASE("a row unwraps, calls, and rewraps with the fields kept") {
  Session session;
  const auto shared = share(session, three, matrix);
  const Scaled y =
      reveal(session, bob, index_axis(session, three, 1, 2, add(session, three, shared, shared)));
  CHECK(y.child == ring({6, 12}));
  CHECK(y.placement() == bob);
  CHECK((y.base == 10 && y.digits == 2));
  CHECK(shape_of(session, alice, matrix).value() == extents{2, 3});
  CHECK(concat(session, alice, 0, std::vector{y, y}).child == ring({6, 12, 6, 12}));
}

TEST_CASE(
    "operands whose fields disagree are an error, unless a row of the user's says otherwise") {
  Session session;
  const Scaled coarse{matrix.child, 10, 1};
  CHECK_ERROR("differ in their field digits: 2 and 1", sub(session, alice, matrix, coarse));
  CHECK_ERROR("differ in their field base: 10 and 3",
              concat(session, alice, 0, std::vector{matrix, matrix, Scaled{matrix.child, 3, 2}}));
  CHECK(add(session, alice, coarse, matrix).child ==
        HostRing64Tensor(alice, {{11, 22, 33}, {44, 55, 66}}));
}

TEST_CASE("hooks run around each call, at any depth and in boxed calls") {
  Session session;
  const auto log = std::make_shared<std::vector<std::string>>();
  index_axis(session, alice, 0, 1, Hooked<HostRing64Tensor>{matrix.child, log});
  constexpr auto& kernels =
      jump_table_of<Session, only<Kernels, Slice, HostPlacement, Hooked<Scaled>>>;
  const box y = kernels(session, Slice{SliceInfo::numpy("1:")}, alice, Hooked<Scaled>{matrix, log});
  CHECK(y.get<Hooked<Scaled>>().child.child.to_vector() == std::vector<std::uint64_t>{4, 5, 6});
  CHECK(*log == std::vector<std::string>{"IndexAxis on HostPlacement(alice) gave [3]",
                                         "Slice on HostPlacement(alice)"});
}

TEST_CASE("a symbolic session lowers wrappers to their children's ops") {
  tracing_session<Kernels> session;
  const auto log = std::make_shared<std::vector<std::string>>();
  const auto fixed =
      syft::fix_precision(session, alice, 10, 3, input.as<HostFloat64Tensor>(session, alice, "x"));
  const auto shared = share(session, three, Hooked<symbolic<Scaled>>{fixed, log});
  const std::size_t before = session.traced().ops.size();
  const auto sliced = slice(session, three, SliceInfo::numpy("1:"), shared);
  CHECK(session.traced().ops.size() == before + 6);
  CHECK(session.traced().ops.back().output == type_of<HostRing64Tensor>);
  CHECK(sliced.as_structure().child.as_structure().digits == 3);
  CHECK(log->size() == 2);
}

// A row of which only some inputs are wrapped.
template <class Child>
struct Labelled {
  Child child;
  KERNTAB_WRAPPER(Labelled, (child), Save);
  template <class T>
  static constexpr bool wraps = host_tensor<T>;
};

TEST_CASE("inputs that a wrapper leaves alone pass through") {
  using Saving = with_wrapper<builtin, Labelled>;
  program_session<Saving> session;
  save(session, alice, HostString(alice, "k"), Labelled<HostRing64Tensor>{ring({7})});
  CHECK(session.results.at(0).value.get<HostRing64Tensor>() == ring({7}));

  tracing_session<Saving> tracer;
  const auto x = input.as<HostRing64Tensor>(tracer, alice, "x");
  save(tracer, alice, input.as<HostString>(tracer, alice, "k"),
       Labelled<symbolic<HostRing64Tensor>>{x});
  CHECK(tracer.traced().ops.back().inputs == std::vector<std::size_t>{1, 0});
}

}  // namespace wrapper_test
