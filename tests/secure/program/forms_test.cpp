// Families, roles, tuples, defaults, layers and hooks, in symbolic sessions and programs.

#include <kerntab/program.hpp>

#include "support/check.hpp"
#include "support/runtime.hpp"

namespace runtime {

std::vector<double> emitted_by(const kerntab::program& source) {
  kerntab::check_program<Kernels>(source);
  kerntab::program_session<Kernels> session;
  emitted.clear();
  kerntab::run_program(source, session);
  return emitted;
}

void compute(auto& session) {
  const auto x = affine.with({.shift = std::nullopt})(
      session, Avx2{}, make.with({.value = 21}).as<Real>(session, Cpu{}));
  const auto [units, tens] = swapped(session, Cpu{}, x);
  emit(session, Cpu{}, tens);
  emit(session, Cpu{}, biased(session, Cpu{}, units, std::nullopt));
  emit(session, Cpu{}, biased(session, Cpu{}, units, std::optional(units)));
  const auto [outer, inner] = nest(session, Cpu{}, units);
  const auto& [middle, last] = inner;
  emit(session, Cpu{}, last);
  emit(session, Cpu{}, outer);
}

static_assert(kerntab::verify<kerntab::symbolic_session<Kernels>>());

TEST_CASE("a traced function gives what the eager one does, also after printing and lowering") {
  const std::vector<double> expected = {4, -2, 4, 4, 2};
  Session eager;
  emitted.clear();
  compute(eager);
  CHECK(emitted == expected);

  Watched<kerntab::tracing_session<Kernels>> tracer;
  compute(tracer);
  CHECK(tracer.ops == eager.ops);
  const std::string text = to_string(tracer.traced());
  CHECK(test::mentions(text, "Affine{scale = 2, shift = None}"));
  CHECK(test::mentions(text, "TuplePart{index = 1}"));
  const kerntab::program read = kerntab::parse_program<Kernels>(text);
  CHECK(to_string(read) == text);
  CHECK(emitted_by(read) == expected);
  CHECK(emitted_by(kerntab::lower<Kernels>(read).lowered) == expected);
}

TEST_CASE("a symbolic session records absent inputs and the parts of a tuple") {
  kerntab::symbolic_session<Kernels> session;
  const auto [tens, units] = split(session, Cpu{}, make.as<Int>(session, Cpu{}, 1));
  biased(session, Cpu{}, units, std::nullopt);
  REQUIRE(session.recorded().size() == 3);
  CHECK(session.recorded()[2].inputs ==
        std::vector{kerntab::handle{1, 2}, kerntab::handle::absent()});
}

constexpr std::string_view in_place = R"(
  x = Make: () -> Tensor<int> () @Cpu
  y = AddTo: (Tensor<int>, Tensor<int>) -> Tensor<int> (x, x) @Avx2
  z = Affine{scale = 3}: (Tensor<int>) -> Tensor<int> (y) @Cpu
  t = Nest: (Tensor<int>) -> std::tuple<Unique, std::tuple<Tensor<int>, Unique>> (x) @Cpu
  u = TuplePart{index = 0}: (std::tuple<Unique, std::tuple<Tensor<int>, Unique>>) -> Unique (t) @Cpu
  v = AddTo: (Unique, Tensor<int>) -> Unique (u, z) @Cpu
  a = Emit: (Tensor<int>) -> void (x) @Cpu
  b = Emit: (Unique) -> void (v) @Cpu
)";

TEST_CASE("a program takes defaults, and a row that changes its input changes no value of it") {
  const kerntab::program source = kerntab::parse_program<Kernels>(in_place);
  CHECK(emitted_by(source) == std::vector<double>{7, 7 + 3 * 14 - 1});
  CHECK_ERROR("which a symbolic session cannot record", kerntab::lower<Kernels>(source));

  Watched<kerntab::program_session<Kernels>> watched;
  kerntab::run_program(source, watched);
  CHECK(watched.ops == "Make AddTo Affine Nest AddTo Emit Emit ");
}

TEST_CASE("a wrong TuplePart or NoOperand is an error at its line") {
  const auto run_with = [](const std::string& line) {
    return emitted_by(kerntab::parse_program<Kernels>(
        "x = Make: () -> Tensor<int> () @Cpu\n"
        "t = Split: (Tensor<int>) -> std::tuple<Tensor<int>, Tensor<int>> (x) @Cpu\n" +
        line));
  };
  const std::string pair = "(std::tuple<Tensor<int>, Tensor<int>>)";
  CHECK_ERROR("has no part 2",
              run_with("p = TuplePart{index = 2}: " + pair + " -> Tensor<int> (t) @Cpu"));
  CHECK_ERROR(":3:5: this part is a Tensor<int>",
              run_with("p = TuplePart{index = 0}: " + pair + " -> Unique (t) @Cpu"));
  CHECK_ERROR("is not a tuple",
              run_with("p = TuplePart{index = 0}: (Tensor<int>) -> Unique (x) @Cpu"));
  CHECK_ERROR("takes one input", run_with("p = TuplePart{index = 0}: () -> Unique () @Cpu"));
  CHECK_ERROR("gives void", run_with("p = NoOperand: () -> Tensor<int> () @Cpu"));
}

auto first_share(auto& session, const kerntab::HostPlacement& host,
                 const kerntab::Replicated<kerntab::symbolic<kerntab::HostRing64Tensor>>& x) {
  return kerntab::identity(session, host, x.share(0, 0));
}
// clang-format off
KERNTAB_KERNELS(QuietReveal, kerntab::Reveal,
  (kerntab::HostPlacement, (kerntab::ReplicatedRing64Tensor) -> kerntab::HostRing64Tensor, hybrid, first_share),
);
// clang-format on

TEST_CASE_TEMPLATE("a reveal is noted once, whatever its kernel and under a user's hook", Rows,
                   kerntab::builtin, kerntab::overlay<QuietReveal, kerntab::builtin>) {
  Watched<kerntab::tracing_session<Rows>> session;
  const kerntab::HostPlacement alice("alice");
  const auto x = kerntab::input.as<kerntab::HostRing64Tensor>(session, alice, "x");
  kerntab::reveal(
      session, alice,
      kerntab::share(session, kerntab::ReplicatedPlacement("alice", "bob", "carole"), x));
  CHECK(session.reveals() == std::vector{alice});
}

}  // namespace runtime
