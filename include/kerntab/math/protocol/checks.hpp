#pragma once

/// Note: tests in secret.
///
/// What a public bound cannot rule out is tested. A session that has all the data looks at once,
/// and refuses whatever the parties could. A tracing session notes each test as three terms, one at
/// each party, and sends nothing for it yet. When a value is revealed, the tests that it depends on
/// join in one secret bit. The share that the receiver lacks comes under a pad, and the key of the
/// pad comes times that bit.

#include <array>
#include <kerntab/math/costs.hpp>
#include <kerntab/math/protocol/selection.hpp>
#include <kerntab/protocol/additive_sharing.hpp>
#include <kerntab/protocol/refusal.hpp>
#include <kerntab/protocol/sharing.hpp>
#include <optional>
#include <span>
#include <vector>

namespace kerntab::math {

/// A session that notes tests, and has the rows to join them.
template <class Session>
concept notes_tests = requires(Session& session) { session.tests_behind({}); } &&
                      has_kernel<Session, Unlock, HostPlacement, HostBitTensor>;

/// Whether secrets are to be tested.
bool is_checked(const auto& session) { return !options_of(session).unchecked; }

}  // namespace kerntab::math

namespace kerntab::detail::ops {

template <class T>
auto handles_of(const per_party<T>& terms) {
  return std::array{terms.copy(0).as_handle(), terms.copy(1).as_handle(),
                    terms.copy(2).as_handle()};
}

template <class T>
per_party<T> terms_at(const ReplicatedPlacement& placement, const auto& handles) {
  return {placement, [&](std::size_t party) { return T(handles[party], placement.host(party)); }};
}

[[noreturn]] inline void cannot_test() {
  fail(
      {"this needs a check, which takes a tracing_session that has the rows of builtin; or state "
       "bounds, or make the session unchecked"});
}

/// How many bits are set, as terms. Party 2's only gives the shape, and is made 0.
template <class Session, class Bits, class Count = value_t<Session, HostRing64Tensor>>
per_party<Count> count_set(Session& session, const Replicated<Bits>& x) {
  const per_party<Count> terms = bits_as_terms<Count>(session, x);
  return {x.placement(), [&](std::size_t party) {
            const Count sum = compute(session, Tally{}, terms.copy(party));
            return party == 2 ? compute(session, Affine{0, 0}, sum) : sum;
          }};
}

/// Tests are compared in batches. Each batch is freed while the computation goes on, and adds no
/// round but the last.
inline constexpr std::size_t tests_in_batch = 32;

/// Adds to `counts` how many numbers of the tests in the ring of `T` are negative.
template <class T, class Session, class Count>
void count_negative(Session& session, const auto& group, std::vector<per_party<Count>>& counts) {
  std::array<std::vector<T>, 3> batch;
  const auto count_batch = [&] {
    const per_party<T> all(group.placement, [&](std::size_t party) {
      return concat(session, group.placement.host(party), 0, batch[party]);
    });
    counts.push_back(ops::count_set(
        session, math::is_negative(session, math::from_terms(session, all), ring_width<T>)));
    batch = {};
  };
  for (const auto& test : group.tests) {
    for (std::size_t party = 0; test.width == ring_width<T> && party != 3; ++party)
      batch[party].emplace_back(test.terms[party], group.placement.host(party));
    if (batch[0].size() == tests_in_batch) count_batch();
  }
  if (!batch[0].empty()) count_batch();
}

/// The secret bit that is 1 when all tests of one placement pass.
template <class Session>
shared_bits<Session> all_pass(Session& session, const auto& group) {
  using count = value_t<Session, HostRing64Tensor>;
  const auto* const earlier = group.joined.template get_if<shared_bits<Session>>();
  if (group.tests.empty()) return *earlier;
  std::vector<per_party<count>> counts;
  for (const auto& test : group.tests) {
    if (test.width == 0) counts.push_back(ops::terms_at<count>(group.placement, test.terms));
  }
  ops::count_negative<count>(session, group, counts);
  ops::count_negative<value_t<Session, HostRing128Tensor>>(session, group, counts);
  const per_party<count> total(group.placement, [&](std::size_t party) {
    std::vector<count> own;
    own.reserve(counts.size());
    for (const per_party<count>& one : counts) own.push_back(one.copy(party));
    return add_n(session, group.placement.host(party), own);
  });
  shared_bits<Session> passed = math::is_zero(session, math::from_two_terms(session, total), 64);
  if (earlier != nullptr) passed = compute(session, And{}, passed, *earlier);
  session.note_joined(group, passed);
  return passed;
}

}  // namespace kerntab::detail::ops

namespace kerntab::math {

/// Tests that no bit is set. A session that has all the data raises a `refusal` with this cause.
template <class Session, class Bits>
void require_clear(Session& session, const Replicated<Bits>& faults, std::string_view cause) {
  if constexpr (has_all_data<Session>) {
    const auto opened =
        zip_elements<bool>([](bool a, bool b, bool c) { return (a != b) != c; }, faults.share(0, 0),
                           faults.share(1, 0), faults.share(2, 0));
    if (opened != ndarray<bool>::full(opened.shape(), false)) throw refusal(std::string(cause));
  } else if constexpr (notes_tests<Session>) {
    session.note_test(faults.placement(), 0,
                      detail::ops::handles_of(detail::ops::count_set(session, faults)));
  } else {
    detail::ops::cannot_test();
  }
}

/// Tests that `low <= x < high`. The differences must fit `width` bits, unless that is the ring's.
template <class Session, class T>
void require_between(Session& session, const Replicated<T>& x, int128 low, int128 high,
                     unsigned width, const char* cause) {
  for (const Affine& room : {Affine{1, -low}, Affine{-1, high - 1}})
    math::require_clear(session, math::is_negative(session, compute(session, room, x), width),
                        cause);
}

/// How a test of size goes about it. See `test_in_secret`.
struct size_test_plan {
  size_test_plan(unsigned width, double known, double accepted, double most) {
    const int gap = std::clamp(std::ilogb(most / accepted), 0, int{test_gap});
    if (gap < 9) {
      limit = std::min(most, std::ldexp(1.0, static_cast<int>(width) - 2));
      return;
    }
    // Times a wider weight, a number could come round the ring to where it was.
    weight_bits = bits_for(known) + 4 <= width ? 4 : 1;
    block = std::size_t{1} << (gap - (weight_bits == 1 ? 1 : 5));
    limit = most / 2;
  }

  /// Whether some weights would make the test fail on the sum of these terms.
  template <host_tensor T>
  [[nodiscard]] bool may_fail(const per_party<T>& x) const {
    if (weight_bits == 0) return bound_of_sum(x.copy(0), x.copy(1), x.copy(2)) > limit;
    return largest_partial_sum(block, x.copy(0), x.copy(1), x.copy(2)) * ((1U << weight_bits) - 1) >
           limit;
  }

  unsigned weight_bits = 0;  ///< 0 where each number is compared.
  std::size_t block = 1;
  double limit;
};

/// Tests in secret that -most <= x < most, for the sum x of terms that is already within `known`.
/// It surely passes up to `accepted`.
///
/// Where `most` is well above that, only a few random sums of each block of x are compared. Those
/// of small numbers are small. A large number leaves a sum small for at most one value of its
/// weight, and the weights of one number have 40 bits in all.
template <class Session, class T>
void test_in_secret(Session& session, const per_party<T>& terms, double known, double accepted,
                    double most) {
  constexpr unsigned width = ring_width<T>;
  const size_test_plan plan(width, known, accepted, most);
  if (plan.weight_bits == 0) {
    const auto limit = static_cast<int128>(plan.limit);
    return math::require_between(session, math::from_terms(session, terms), -limit, limit,
                                 std::min(width, bits_for(known) + 2), "");
  }
  if constexpr (notes_tests<Session>) {
    const ReplicatedPlacement& placement = terms.placement();
    const auto limit = static_cast<uint128>(plan.limit);
    mask_source<Session, T> weights(session,
                                    {placement.host(0), placement.host(1), placement.host(2)});
    const per_party<T> room(placement, [&](std::size_t party) {
      return compute(session, RandomSums{plan.block, plan.weight_bits, party == 0 ? limit : 0},
                     terms.copy(party), weights.seed(placement.host(party)));
    });
    session.note_test(placement, width, detail::ops::handles_of(room));
  } else {
    detail::ops::cannot_test();
  }
}

/// `last` for a receiver who gets or has all of `shares`, of which it is one. If a test behind them
/// fails, the receiver learns that, and not `last`.
template <class Session, class T>
T unless_refused(Session& session, const HostPlacement& receiver, std::span<const T> shares,
                 const T& last) {
  if constexpr (notes_tests<Session>) {
    std::vector<decltype(last.as_handle())> handles;
    for (const T& one : shares) handles.push_back(one.as_handle());
    const HostPlacement sender = last.placement();
    T padded = last;
    std::vector<T> pads;
    for (const auto& group : session.tests_behind(handles)) {
      const auto key = sample.as<HostBitTensor>(
          session, sender, std::nullopt,
          constant.as<HostShape>(session, sender, HostShape(sender, {128})));
      const auto locked = compute(session, And{}, detail::ops::all_pass(session, group),
                                  math::deal(session, group.placement, key));
      const auto pad = [&](const HostPlacement& host, const auto& own_key) {
        return sample_seeded.as<T>(session, host, std::nullopt, shape_of(session, sender, last),
                                   unlock(session, host, own_key));
      };
      padded = math::plus(session, padded, pad(sender, key));
      pads.push_back(pad(receiver, open_shares(session, receiver, locked,
                                               [](const auto& share) { return share; })));
    }
    for (const T& pad : pads) padded = sub_shares<T>(session, receiver, padded, pad);
    return padded;
  } else {
    return last;
  }
}

/// The kernel that reveals shares of either kind, unless a test behind them fails.
template <class Session, template <class> class Shares, class T>
  requires std::same_as<Shares<T>, Replicated<T>> || std::same_as<Shares<T>, Additive<T>>
T reveal_checked(Session& session, const HostPlacement& host, const Shares<T>& x) {
  if constexpr (requires { session.note_reveal(host); }) session.note_reveal(host);
  return open_shares(session, host, x, [&](const T& last) {
    std::vector<T> shares;
    if constexpr (has_all_data<Session>) {
      return last;
    } else if constexpr (placed_on<Shares<T>, ReplicatedPlacement>) {
      shares = {x.share(0, 0), x.share(1, 0), x.share(2, 0)};
    } else {
      for (std::size_t party = 0; party != x.placement().size(); ++party)
        shares.push_back(x.share(party));
    }
    return math::unless_refused<Session, T>(session, host, shares, last);
  });
}

}  // namespace kerntab::math
