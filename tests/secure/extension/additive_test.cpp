#include <bit>
#include <kerntab/program.hpp>
#include <random>

#include "extension/common.hpp"

namespace additive_test {

using namespace extension;
using Session = eager_session<builtin_with_additive>;

/// The secret, by plain arithmetic on the shares.
template <class T>
auto summed(const Additive<T>& x) {
  auto sum = x.share(0).to_vector();
  for (std::size_t party = 1; party != x.placement().size(); ++party) {
    CHECK(x.share(party).placement() == x.placement().host(party));
    const auto part = x.share(party).to_vector();
    for (std::size_t i = 0; i != sum.size(); ++i)
      sum[i] = std::is_same_v<T, HostBitTensor> ? sum[i] != part[i] : sum[i] + part[i];
  }
  return sum;
}

TEST_CASE_TEMPLATE("additive shares sum to the secret through every op", T, HostRing64Tensor,
                   HostRing128Tensor, HostBitTensor) {
  using item = typename T::value_type;
  std::mt19937_64 chance(7);
  Session session;
  for (const AdditivePlacement& parties :
       {AdditivePlacement("bob", "alice"), four,
        AdditivePlacement("a", "b", "c", "alice", "e", "f", "g")}) {
    const T x(alice, ndarray<item>::generate({3, 4}, [&](std::size_t) {
                return static_cast<item>((uint128{chance()} * chance() * (chance() % 2)));
              }));
    const Additive<T> shared = share(session, parties, x);
    CHECK((summed(shared) == x.to_vector()));
    const auto column = index_axis(session, parties, 1, 1,
                                   slice(session, parties, SliceInfo::numpy("::-2, 2:"), shared));
    const std::vector<item> expected = {x(2, 3), x(0, 3)};
    CHECK((summed(column) == expected));
    CHECK((reveal(session, eve, column).to_vector() == expected));
    CHECK(reveal(session, bob, adt_to_rep(session, three, shared)) == x);
    CHECK((summed(rep_to_adt(session, parties, share(session, three, x))) == x.to_vector()));
    if constexpr (std::is_same_v<T, HostBitTensor>) {
      CHECK(summed(bit_xor(session, parties, column, column)) == std::vector{false, false});
    } else {
      const auto twice = add(session, parties, column, column);
      CHECK((summed(twice) == std::vector<item>{2 * expected[0], 2 * expected[1]}));
      CHECK((summed(sub(session, parties, twice, column)) == expected));
    }
  }
}

TEST_CASE("every additive share of zeros looks random, and so does the sum of all but one") {
  Session session;
  const HostRing64Tensor zeros(bob, ndarray<std::uint64_t>::full({1000}, 0));
  for (const auto& shared :
       {share(session, four, zeros), rep_to_adt(session, four, share(session, three, zeros))}) {
    for (std::size_t party = 0; party != 4; ++party) {
      int ones = 0;
      for (const std::uint64_t word : shared.share(party).to_vector()) ones += std::popcount(word);
      CHECK(std::abs(ones - 32000) < 1000);  // Eight standard deviations.
      CHECK(shared.share(party) != shared.share(party + 1));
    }
  }
}

TEST_CASE("an additive placement is checked") {
  CHECK_ERROR("needs distinct roles", AdditivePlacement("a", "b", "a"));
  CHECK_ERROR("2 to 256 roles, not 1", AdditivePlacement(std::vector{alice}));
  Session session;
  CHECK_ERROR("shared on AdditivePlacement(bob, carole, dave, eve), and its shares stay there",
              slice(session, AdditivePlacement("bob", "eve"), {}, share(session, four, ring({1}))));
}

TEST_CASE("lowered, additive sharing sends a tensor to one party only, and keys to the others") {
  tracing_session<builtin_with_additive> session;
  share(session, four, input.as<HostRing64Tensor>(session, alice, "x"));
  std::map<std::string_view, int> received;
  for (const operation& step : add_networking(session.traced()).ops)
    received[step.output.name()] += step.op.type() == type_of<Receive> ? 1 : 0;
  CHECK(received["HostRing64Tensor"] == 1);
  CHECK(received["HostPrfKey"] == 3);
}

TEST_CASE("a program can name an additive placement") {
  using Needed = registry<only<builtin, Constant, HostPlacement, HostRing64Tensor()>,
                          only<builtin_with_additive, Share, AdditivePlacement>>;
  const std::string text =
      "x = Constant{value = HostRing64Tensor([5])}: () -> HostRing64Tensor () @Host(a)\n"
      "y = Share: (HostRing64Tensor) -> AdditiveRing64Tensor (x) @Additive(a, b, c, d)\n";
  CHECK(to_string(parse_program<Needed>(text)) == text);
}

}  // namespace additive_test
