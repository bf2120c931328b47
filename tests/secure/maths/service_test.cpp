// A function that is generic over its session, run as a party again and again.

#include <set>

#include "maths/threads.hpp"

namespace maths {
namespace {

/// Keeps what it sends, and takes only so much without a reader.
class watched final : public transport {
 public:
  watched(transport& inner, std::size_t window) : inner_(&inner), window_(window) {}

  [[nodiscard]] role self() const override { return inner_->self(); }
  [[nodiscard]] std::vector<role> peers() const override { return inner_->peers(); }
  [[nodiscard]] std::size_t send_window() const override { return window_; }
  void abandon(std::string_view reason) noexcept override { inner_->abandon(reason); }

  void send(role to, std::span<const std::string_view> pieces) override {
    for (const std::string_view one : pieces) sent += one;
    inner_->send(to, pieces);
  }
  void receive(role from, std::span<char> out) override {
    if (sent_before_reading == 0 && ++reads_ > 2) sent_before_reading = sent.size();
    inner_->receive(from, out);
  }

  std::string sent;
  std::size_t sent_before_reading = 0;  ///< Past the two greetings.

 private:
  transport* inner_;
  std::size_t window_;
  std::size_t reads_ = 0;
};

const auto larger_of_two = [](auto& session) {
  const auto secret = [&](const HostPlacement& owner, const char* name) {
    return share(session, parties, input.as<HostRing64Tensor>(session, owner, name));
  };
  const auto x = secret(alice, "x");
  const auto y = secret(bob, "y");
  const auto larger = math::mux(session, parties, math::less(session, parties, x, y), y, x);
  output(session, carole, "larger", reveal(session, carole, larger));
};

Runner session_with(const std::vector<std::uint64_t>& x, const std::vector<std::uint64_t>& y) {
  Runner session;
  session.inputs["x"] = HostRing64Tensor(alice, x, {x.size()});
  session.inputs["y"] = HostRing64Tensor(bob, y, {y.size()});
  return session;
}

std::vector<std::uint64_t> answer_in(const Runner& session) {
  if (session.results.empty()) return {};
  return session.results[0].value.get<HostRing64Tensor>().to_vector();
}

TEST_CASE("each query gets its answer, under fresh masks") {
  for (const std::size_t window : {std::size_t{0}, std::size_t{100}, SIZE_MAX}) {
    const auto outcomes = each_party([&](transport& inner) {
      watched network(inner, window);
      party_runner<Kernels> service(larger_of_two, network);
      std::vector<std::vector<std::uint64_t>> answers;
      std::set<std::string> transcripts;
      for (const std::uint64_t query : {1U, 7U, 7U, 7U}) {
        Runner session = session_with({query, 2}, {5, 3});
        service.run(session);
        answers.push_back(answer_in(session));
        transcripts.insert(std::exchange(network.sent, {}));
      }
      return std::pair(answers, transcripts.size());
    });
    CHECK(outcomes[2].first ==
          std::vector<std::vector<std::uint64_t>>{{5, 3}, {7, 3}, {7, 3}, {7, 3}});
    for (const auto& outcome : outcomes) CHECK(outcome.second == 4);
  }
}

TEST_CASE("a party runs ahead by no more than the transport's window") {
  const auto many = [](auto& session) {
    const auto x = input.as<HostRing64Tensor>(session, alice, "x");
    const auto y = input.as<HostRing64Tensor>(session, bob, "y");
    for (unsigned i = 0; i != 20; ++i) {
      output(session, alice, "a" + std::to_string(i),
             identity(session, alice, shl(session, bob, i, y)));
      output(session, bob, "b" + std::to_string(i),
             identity(session, bob, shl(session, alice, i, x)));
    }
  };
  const auto ahead = [&](std::size_t window) {
    return each_party([&](transport& inner) {
      watched network(inner, window);
      Runner session =
          session_with(std::vector<std::uint64_t>(1000), std::vector<std::uint64_t>(1000));
      party_runner<Kernels>(many, network).run(session);
      return network.sent_before_reading;
    })[0];
  };
  CHECK(ahead(SIZE_MAX) > 20 * 8000);
  CHECK(ahead(20'000) < 30'000);
}

TEST_CASE("a delayed transport holds each round back, and a bad query fails alone") {
  constexpr auto delay = std::chrono::milliseconds(2);
  const auto outcomes = each_party([&](transport& inner) {
    delayed_transport network(inner, {.delay = delay, .bytes_per_second = 1e8});
    round_progress last{};
    party_runner<Kernels> service(larger_of_two, network,
                                  {.on_round = [&](const round_progress& now) { last = now; }});
    Runner session = session_with({4}, {9});
    service.run(session);
    Runner empty;
    const std::string first = test::error_of([&] { service.run(empty); });
    Runner next = session_with({11}, {9});
    service.run(next);
    return std::tuple(answer_in(session), first, answer_in(next), last);
  });
  CHECK(std::get<0>(outcomes[2]) == std::vector<std::uint64_t>{9});
  CHECK(test::mentions(std::get<1>(outcomes[0]), "the input 'x' was not given"));
  CHECK(test::mentions(std::get<1>(outcomes[2]), "stopped"));
  CHECK(std::get<2>(outcomes[2]) == std::vector<std::uint64_t>{11});
  CHECK(std::get<3>(outcomes[2]).total > math::comparison_cost(64).rounds);
}

}  // namespace
}  // namespace maths
