#include <algorithm>
#include <random>

#include "commands/builtin.hpp"
#include "support/check.hpp"

using namespace kerntab;

namespace {

constexpr const char* secret_sum = R"(
x = Input{arg_name = "x"}: () -> Tensor<Float64> () @Host(dave)
fixed = Cast: (Tensor<Float64>) -> Tensor<Fixed64(14, 23)> (x) @Host(dave)
shared = Share: (Tensor<Fixed64(14, 23)>) -> Tensor<Fixed64(14, 23)> (fixed) @Replicated(alice, bob, carole)
part = Slice{slice = numpy[{step = -1}]}: (Tensor<Fixed64(14, 23)>) -> Tensor<Fixed64(14, 23)> (shared) @Replicated(alice, bob, carole)
row = IndexAxis{axis = 0, index = 0}: (Tensor<Fixed64(14, 23)>) -> Tensor<Fixed64(14, 23)> (part) @Replicated(alice, bob, carole)
sum = Add: (Tensor<Fixed64(14, 23)>, Tensor<Fixed64(14, 23)>) -> Tensor<Fixed64(14, 23)> (row, shared) @Replicated(alice, bob, carole)
unused = Shape: (Tensor<Float64>) -> Shape (x) @Host(erin)
y = Output: (Tensor<Fixed64(14, 23)>) -> Tensor<Fixed64(14, 23)> (sum) @Host(bob)
)";

std::size_t count_of(const program& source, type_id op) {
  return static_cast<std::size_t>(
      std::count_if(source.ops.begin(), source.ops.end(),
                    [&](const operation& step) { return step.op.type() == op; }));
}

void check_answer(const program& source) {
  cli::runner session;
  session.inputs["x"] = HostFloat64Tensor(HostPlacement("dave"), {{1, 2}, {30, -4.5}});
  cli::run_builtin(source, session);
  REQUIRE(session.results.size() == 1);
  CHECK(session.results[0].name == "y");
  CHECK(session.results[0].value.get<HostFloat64Tensor>() == ndarray<double>{{31, -2.5}, {60, -9}});
}

program shuffled(const program& source) {
  std::vector<std::string> lines;
  const std::string text = to_string(source);
  for (std::string_view rest = text; !rest.empty();)
    lines.emplace_back(detail::take_field(rest, '\n'));
  std::shuffle(lines.begin(), lines.end(), std::mt19937(1));
  std::string out;
  for (const std::string& line : lines) out += line + '\n';
  return cli::parse_builtin(out);
}

TEST_CASE("every pass keeps the answer, in any order of ops") {
  const program logical = cli::parse_builtin(secret_sum);
  const program lowered = lower<cli::kernels>(shuffled(logical)).lowered;
  const program networked = add_networking(shuffled(prune(lowered)));
  for (const program& source : {logical, lowered, networked, shuffled(networked),
                                lower<cli::kernels>(shuffled(networked)).lowered})
    check_answer(source);
  CHECK(to_string(cli::parse_builtin(to_string(logical))) == to_string(logical));
  CHECK(to_string(lower<cli::kernels>(logical).lowered) ==
        to_string(lower<cli::kernels>(logical).lowered));
  CHECK(to_string(add_networking(networked)) == to_string(networked));
  CHECK(test::mentions(to_string(lowered), "erin"));
  CHECK_FALSE(test::mentions(to_string(networked), "erin"));
  CHECK_ERROR("lower the program first", add_networking(logical));

  const program sorted = sort_topologically(shuffled(networked));
  for (std::size_t i = 0; i != sorted.ops.size(); ++i) {
    for (const std::size_t input : sorted.ops[i].inputs) {
      CHECK(input < i);
      CHECK(sorted.ops[input].placement.get<HostPlacement>() ==
            sorted.ops[i].placement.get<HostPlacement>());
    }
  }
}

TEST_CASE("transfers take no name that the program has") {
  const program networked = add_networking(cli::parse_builtin(R"(
send_0 = Input{arg_name = "x"}: () -> HostFloat64Tensor () @Host(alice)
receive_2 = Output: (HostFloat64Tensor) -> HostFloat64Tensor (send_0) @Host(bob)
)"));
  REQUIRE(networked.ops.size() == 4);
  CHECK(networked.ops[1].name == "send_1");
  CHECK(networked.ops[2].name == "receive_3");
}

TEST_CASE("lowering says where a secret is revealed") {
  const auto reveals = lower<cli::kernels>(cli::parse_builtin(secret_sum)).reveals;
  REQUIRE(reveals.size() == 1);
  CHECK(reveals[0].op_name == "y");
  CHECK(reveals[0].receiver == "bob");
}

TEST_CASE("IndexAxis, Index and Slice on a replicated value send nothing") {
  const ReplicatedPlacement parties("alice", "bob", "carole");
  cli::tracer session;
  const auto bits =
      share(session, parties, input.as<HostBitTensor>(session, HostPlacement("dave"), "x"));
  const program before = add_networking(session.traced());
  const auto bit =
      index_bit(session, parties, 3, BitArray<symbolic<ReplicatedBitTensor>, 64>(bits));
  index_axis(session, parties, 0, 1, slice(session, parties, SliceInfo::numpy("::2"), bit));
  const program after = add_networking(session.traced());
  CHECK(after.ops.size() == before.ops.size() + 18);
  CHECK(count_of(before, type_of<Send>) ==
        9);  // The shape thrice, two keys twice, and a share twice.
  CHECK(count_of(after, type_of<Send>) == 9);
}

TEST_CASE("a program that was edited in memory is checked") {
  program source = cli::parse_builtin(secret_sum);
  check_program(source);
  SUBCASE("a type") {
    source.ops[0].output = type_of<HostShape>;
    CHECK_ERROR(
        ":2:5: no kernel",
        check_program((source.ops[0].placement = ReplicatedPlacement("a", "b", "c"), source)));
  }
  SUBCASE("a name") {
    source.ops[1].name = "x";
    CHECK_ERROR("'x' is already defined", check_program(source));
  }
  SUBCASE("an op from nowhere") {
    source.ops.push_back({"made", PrfKeyGen{}, HostPlacement("alice"), {}, type_of<HostPrfKey>});
    check_program(source);
    CHECK_ERROR("op 'made': only an op that was read or traced", to_string(source));
  }
  SUBCASE("an input") {
    source.ops[1].inputs = {99};
    CHECK_ERROR("past the end", check_program(source));
  }
}

TEST_CASE("pruning keeps the Receive of a Send whose own result is used") {
  const program pruned = prune(cli::parse_builtin(R"(
a = Constant{value = HostRing64Tensor([1])}: () -> HostRing64Tensor () @Host(alice)
s = Send{rendezvous_key = 01, receiver = "bob"}: (HostRing64Tensor) -> HostUnit (a) @Host(alice)
r = Receive{rendezvous_key = 01, sender = "alice"}: () -> HostRing64Tensor () @Host(bob)
u = Output: (HostUnit) -> HostUnit (s) @Host(alice))"));
  CHECK(count_of(pruned, type_of<Receive>) == 1);
  CHECK(count_rounds(pruned) == 1);
}

TEST_CASE("Loads that each wait for the other's Save stay in the order that sorting gave them") {
  const std::string sorted = to_string(sort_topologically(cli::parse_builtin(R"(
k = Constant{value = "k"}: () -> HostString () @Host(alice)
j = Constant{value = "j"}: () -> HostString () @Host(alice)
a = Load: (HostString, HostString) -> HostRing64Tensor (k, j) @Host(alice)
b = Load: (HostString, HostString) -> HostRing64Tensor (j, j) @Host(alice)
sa = Save: (HostString, HostRing64Tensor) -> HostUnit (k, b) @Host(alice)
sb = Save: (HostString, HostRing64Tensor) -> HostUnit (j, a) @Host(alice))")));
  CHECK(to_string(sort_topologically(cli::parse_builtin(sorted))) == sorted);
}

TEST_CASE("a traced Load gives what was there before a later Save, as an eager one does") {
  const HostPlacement alice("alice");
  const auto exchange = [&](auto& session) {
    const auto text = [&](const char* words) {
      return constant.as<HostString>(session, alice, HostString(alice, words));
    };
    const auto old = load.as<HostRing64Tensor>(session, alice, text("kept"), text(""));
    save(session, alice, text("kept"), input.as<HostRing64Tensor>(session, alice, "new"));
    output(session, alice, "old", old);
  };
  cli::tracer tracer;
  exchange(tracer);
  for (const program& traced : {tracer.traced(), add_networking(prune(tracer.traced()))}) {
    cli::runner session;
    session.inputs["kept"] = HostRing64Tensor(alice, {1, 2});
    session.inputs["new"] = HostRing64Tensor(alice, {3, 4});
    cli::run_builtin(traced, session);
    CHECK(session.results.back().value.get<HostRing64Tensor>() == ndarray<std::uint64_t>{1, 2});
    CHECK_ERROR("op 'op_2': in a text, this Load would give what 'op_5' saves", to_string(traced));
  }
}

TEST_CASE("a run that fails keeps nothing that it saved") {
  const auto saving = [](const std::string& value, const std::string& more) {
    return cli::parse_builtin(
        "k = Constant{value = HostString(\"k\")}: () -> HostString () @Host(alice)\n"
        "v = Constant{value = HostShape([" +
        value +
        "])}: () -> HostShape () @Host(alice)\n"
        "s = Save: (HostString, HostShape) -> HostUnit (k, v) @Host(alice)\n" +
        more);
  };
  const std::string failing = "c = Input{arg_name = \"absent\"}: () -> HostShape () @Host(alice)";
  const HostPlacement alice("alice");
  cli::runner session;
  CHECK_ERROR("'absent' was not given", cli::run_builtin(saving("1", failing), session));
  CHECK_ERROR("'k' was not given", session.load<HostShape>(alice, "k"));
  cli::run_builtin(saving("2", ""), session);
  CHECK_ERROR("'absent' was not given", cli::run_builtin(saving("3", failing), session));
  CHECK(session.load<HostShape>(alice, "k").value() == extents{2});
}

TEST_CASE("a run that fails adds no results") {
  cli::runner session;
  CHECK_ERROR("'absent' was not given", cli::run_builtin(cli::parse_builtin(R"(
a = Constant{value = HostShape([1])}: () -> HostShape () @Host(alice)
b = Output: (HostShape) -> HostShape (a) @Host(alice)
c = Input{arg_name = "absent"}: () -> HostShape () @Host(alice))"),
                                                         session));
  CHECK(session.results.empty());
}

}  // namespace
