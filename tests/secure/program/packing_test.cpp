// A trace keeps equal attributes once, and must never take two different ones for equal.

#include <kerntab/program.hpp>

#include "commands/builtin.hpp"
#include "support/check.hpp"

namespace packing {

using namespace kerntab;

struct Desk {
  int number;
  using kerntab_fields = fields<field<"number", &Desk::number>>;
};
/// Its list of fields leaves one out.
struct Terms {
  std::optional<double> rate;
  std::int8_t unlisted = 0;
  using kerntab_fields = fields<field<"rate", &Terms::rate>>;
};

KERNTAB_OP(Scale, scale, (double, factor));
KERNTAB_OP(Charge, charge, (Terms, terms));

struct Sum {
  double amount;
};
Sum scaled(auto& /*session*/, Desk /*desk*/, double factor, Sum x) { return {x.amount * factor}; }
Sum charged(auto& /*session*/, Desk /*desk*/, Terms terms, Sum x) {
  return {x.amount + terms.unlisted};
}

// clang-format off
KERNTAB_KERNELS(ScaleRows, Scale, (Desk, (Sum) -> Sum, runtime, scaled));
KERNTAB_KERNELS(ChargeRows, Charge, (Desk, (Sum) -> Sum, runtime, charged));
KERNTAB_KERNELS(SumInputRows, Input, (Desk, () -> Sum, runtime, read_input<Sum>));
// clang-format on

struct Kernels : registry<ScaleRows, ChargeRows, SumInputRows> {};

TEST_CASE("each traced op keeps its own attributes and placement, however often they recur") {
  const auto factor_of = [](int i) { return i % 3 == 0 ? -0.0 : i % 3 == 1 ? 0.0 : i % 9000; };
  tracing_session<Kernels> session;
  const auto x = input.as<Sum>(session, Desk{0}, "x");
  constexpr int count = 20000;
  for (int i = 0; i != count; ++i) scale(session, Desk{i % 7}, factor_of(i), x);
  int right = 0;
  for (int i = 0; i != count; ++i) {
    const operation& step = session.traced().ops.at(static_cast<std::size_t>(i) + 1);
    const double factor = step.op.get<Scale>().factor;
    right += factor == factor_of(i) && std::signbit(factor) == (i % 3 == 0) &&
                     step.placement.get<Desk>().number == i % 7
                 ? 1
                 : 0;
  }
  CHECK(right == count);
}

TEST_CASE("attributes that differ only in a member that is not listed stay apart") {
  tracing_session<Kernels> session;
  const auto x = input.as<Sum>(session, Desk{0}, "x");
  charge(session, Desk{0}, Terms{0.5, 1}, x);
  CHECK(session.traced().ops.size() == 2);
  charge(session, Desk{0}, Terms{0.5, 2}, x);
  CHECK(session.traced().ops.at(1).op.get<Charge>().terms.unlisted == 1);
  CHECK(session.traced().ops.at(2).op.get<Charge>().terms.unlisted == 2);
}

TEST_CASE("slices that differ in one bound, or in their rule, stay apart") {
  const HostPlacement alice("alice");
  cli::tracer session;
  const auto x = input.as<HostBitTensor>(session, alice, "x");
  const std::vector<SliceInfo> slices = {SliceInfo::numpy("0:"),   SliceInfo::numpy(":0"),
                                         SliceInfo::numpy(":"),    SliceInfo::moose(":"),
                                         SliceInfo::numpy(":, :"), SliceInfo::numpy("::2"),
                                         SliceInfo::numpy("0:")};
  for (const SliceInfo& one : slices) slice(session, alice, one, x);
  for (std::size_t i = 0; i != slices.size(); ++i)
    CHECK(session.traced().ops.at(i + 1).op.get<Slice>().slice == slices[i]);
}

TEST_CASE("a handle that no op gave is an error") {
  tracing_session<Kernels> session;
  CHECK_ERROR("no op that the session has traced",
              scale(session, Desk{0}, 2.0, symbolic<Sum>(handle{5}, Desk{0})));
}

}  // namespace packing
