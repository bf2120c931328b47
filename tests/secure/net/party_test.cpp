// run_party on threads, with a transport that can record and alter what alice sends to bob.

#include <future>
#include <kerntab/party.hpp>
#include <kerntab/program.hpp>

#include "support/check.hpp"

namespace party_test {

using namespace kerntab;

struct Kernels : registry<only<builtin, Input, HostPlacement, HostRing64Tensor()>,
                          only<builtin, Output, HostPlacement, HostRing64Tensor>,
                          only<builtin, Identity, HostPlacement, HostRing64Tensor>> {};

using Alter = std::function<std::string(std::string)>;

/// Passes each send of a value through `alter`.
class tapped final : public transport {
 public:
  tapped(transport& inner, Alter alter) : inner_(&inner), alter_(std::move(alter)) {}
  [[nodiscard]] role self() const override { return inner_->self(); }
  [[nodiscard]] std::vector<role> peers() const override { return inner_->peers(); }
  void receive(role from, std::span<char> out) override { inner_->receive(from, out); }
  void abandon(std::string_view reason) noexcept override { inner_->abandon(reason); }
  void send(role to, std::span<const std::string_view> pieces) override {
    std::string bytes;
    for (const std::string_view one : pieces) bytes += one;
    if (test::mentions(bytes, "HostRing64Tensor")) bytes = alter_(bytes);
    inner_->send(to, std::array<std::string_view, 1>{bytes});
  }

 private:
  transport* inner_;
  Alter alter_;
};

const program source = parse_program<Kernels>(R"(
x = Input{arg_name = "x"}: () -> HostRing64Tensor () @Host(alice)
own = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(alice)
y = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(bob))");

struct outcome {
  std::string error;
  std::vector<program_result> results;
  traffic_report sent;
};

/// Those of alice and of bob.
std::pair<outcome, outcome> run_both(const Alter& alter, bool give_input = true) {
  local_network network({"alice", "bob"});
  const auto run = [&](transport& end) {
    program_session<Kernels> session;
    if (give_input) session.inputs["x"] = HostRing64Tensor(HostPlacement("alice"), {1, 2, 3});
    outcome out;
    out.error = test::error_of([&] { out.sent = run_party(source, session, end); });
    out.results = session.results;
    return out;
  };
  tapped alice(network["alice"], alter);
  auto first = std::async(std::launch::async, run, std::ref(alice));
  const outcome second = run(network["bob"]);
  return {first.get(), second};
}

TEST_CASE("each party gets its own results, and counts what it sent") {
  std::size_t seen = 0;
  const auto [alice, bob] = run_both([&](std::string bytes) {
    seen += bytes.size();
    return bytes;
  });
  REQUIRE(bob.results.size() == 1);
  CHECK(bob.results[0].name == "y");
  CHECK(bob.results[0].value.get<HostRing64Tensor>().to_vector() ==
        std::vector<std::uint64_t>{1, 2, 3});
  CHECK(alice.results.size() == 1);
  CHECK(alice.sent == traffic_report{{"bob", {1, seen}}});
  CHECK(bob.sent == traffic_report{{"alice", {}}});
}

TEST_CASE("a value is taken once, in its turn, and only with its declared type") {
  const std::pair<const char*, Alter> cases[] = {
      {"alice sent a value that the program does not have it send now",
       [](const std::string& bytes) { return bytes + bytes; }},
      {"alice sent a value that the program does not have it send now",
       [](std::string bytes) { return bytes.replace(0, 1, "\x7f"); }},
      {"alice finished without sending a value", [](const std::string&) { return ""; }},
      {"cannot accept a value from alice: the encoded value is a 'HostUint64Tensor', not a "
       "HostRing64Tensor",
       [](std::string bytes) { return bytes.replace(bytes.find("Ring"), 4, "Uint"); }},
      {"past the limit", [](std::string bytes) { return bytes.replace(14, 1, "\x7f"); }},
  };
  for (const auto& [words, alter] : cases) {
    const outcome bob = run_both(alter).second;
    CHECK_MESSAGE(test::mentions(bob.error, words), bob.error);
    CHECK(bob.results.empty());
  }
}

TEST_CASE("a party's own error stops the others, and tells them nothing of it") {
  const auto [alice, bob] = run_both(std::identity(), false);
  CHECK(test::mentions(alice.error, "the input 'x' was not given"));
  CHECK(bob.error.ends_with("alice stopped: it met an error of its own"));
}

TEST_CASE("a party of the first release is refused in words") {
  local_network network({"alice", "bob"});
  std::string greeting = "kerntab party 1";
  greeting.resize(16 + 2 * 32);  // The hashes of the program and of the run id follow.
  network["bob"].send("alice", std::array<std::string_view, 1>{greeting});
  program_session<Kernels> session;
  CHECK_ERROR("the protocol version of bob is not that of alice",
              run_party(source, session, network["alice"]));
}

template <class Base>
struct Watching : Base {
  std::vector<std::string_view> seen;
  template <class Call>
  decltype(auto) around_call(Call&& call) {
    seen.push_back(call.info().op);
    return call();
  }
};

TEST_CASE("a hook sees the rows that a party runs") {
  const program own = parse_program<Kernels>(R"(
x = Input{arg_name = "x"}: () -> HostRing64Tensor () @Host(alice)
y = Output: (HostRing64Tensor) -> HostRing64Tensor (x) @Host(alice))");
  local_network network({"alice"});
  Watching<program_session<Kernels>> session;
  session.inputs["x"] = HostRing64Tensor(HostPlacement("alice"), {1, 2, 3});
  run_party(own, session, network["alice"]);
  CHECK(session.seen == std::vector<std::string_view>{"Input", "Output"});

  Watching<tracing_session<Kernels>> tracer;
  lower(own, tracer);
  CHECK(tracer.seen == session.seen);
}

TEST_CASE("every role of the program must be a party") {
  local_network network({"alice", "carole"});
  program_session<Kernels> session;
  CHECK_ERROR("<program>:4:5: the role bob is not among the peers",
              run_party(source, session, network["alice"]));
}

KERNTAB_OP(Count, count);
HostRing64Tensor count_given(auto& /*session*/, HostPlacement host, const auto& x) {
  return {host, {x ? 1U : 0U}};
}
// clang-format off
KERNTAB_KERNELS(CountRows, Count, (HostPlacement, (opt<HostRing64Tensor>) -> HostRing64Tensor, runtime, count_given));
// clang-format on

TEST_CASE("an absent operand may be written on another host") {
  using Counting = registry<Kernels, CountRows>;
  const program counting = parse_program<Counting>(R"(
none = NoOperand: () -> void () @Host(alice)
n = Count: (void) -> HostRing64Tensor (none) @Host(bob)
y = Output: (HostRing64Tensor) -> HostRing64Tensor (n) @Host(bob))");
  local_network network({"alice", "bob"});
  const auto run = [&](const char* self) {
    program_session<Counting> session;
    run_party(counting, session, network[self]);
    return session.results;
  };
  auto alice = std::async(std::launch::async, run, "alice");
  CHECK(run("bob").at(0).value.get<HostRing64Tensor>() == ndarray<std::uint64_t>{0});
  CHECK(alice.get().empty());
}

}  // namespace party_test
