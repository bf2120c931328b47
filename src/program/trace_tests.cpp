/// Which secret tests a result depends on. See "tests in secret".

#include <algorithm>

#include "program/trace_walk.hpp"

namespace kerntab::detail {
namespace {

void set_bit(std::vector<std::uint64_t>& bits, std::size_t position) {
  bits.resize(std::max(bits.size(), position / 64 + 1));
  bits[position / 64] |= std::uint64_t{1} << position % 64;
}

void add_bits(std::vector<std::uint64_t>& bits, const std::vector<std::uint64_t>& more) {
  bits.resize(std::max(bits.size(), more.size()));
  for (std::size_t i = 0; i != more.size(); ++i) bits[i] |= more[i];
}

}  // namespace

/// The ops of a protocol ask for the same few unions over and over.
trace_facts::test_set trace_facts::union_of(test_set some, test_set more) {
  if (some == 0 || more == 0 || some == more) return std::max(some, more);
  const auto [found, is_new] = learnt_->unions.try_emplace(std::minmax(some, more), some);
  if (!is_new) return found->second;
  std::vector<std::uint64_t> both = learnt_->test_sets[some];
  add_bits(both, learnt_->test_sets[more]);
  if (both == learnt_->test_sets[some]) return some;
  if (both == learnt_->test_sets[more]) return found->second = more;
  learnt_->test_sets.push_back(std::move(both));
  return found->second = static_cast<test_set>(learnt_->test_sets.size() - 1);
}

/// Each op is looked at once, however many results it leads to. Its call must be over, so that the
/// tests of that call are all known.
void trace_facts::extend_tests_behind(std::size_t count) {
  test_set own = 0;
  for (std::size_t at = learnt_->tests_behind.size(), call = 0; at < count; ++at) {
    if (call != learnt_->notes[at].call) {
      call = learnt_->notes[at].call;
      learnt_->unions.clear();
      std::vector<std::uint64_t> bits;
      const auto [first, last] = learnt_->tests_of_call.equal_range(call);
      for (auto test = first; test != last; ++test) set_bit(bits, test->second);
      own = bits.empty() ? 0 : static_cast<test_set>(learnt_->test_sets.size());
      if (own != 0) learnt_->test_sets.push_back(std::move(bits));
    }
    test_set all = 0;
    if (const op_view step = traced_[at]; carries_data(step)) {
      for (const op_number input : step.inputs) all = union_of(all, learnt_->tests_behind[input]);
      all = union_of(all, own);
    }
    learnt_->tests_behind.emplace_back(all);
  }
}

void trace_facts::note_test(const ReplicatedPlacement& placement, unsigned width,
                            const three_handles& terms) {
  learnt_->tests_of_call.emplace(std::size_t{now_.call}, learnt_->tests.size());
  learnt_->tests.push_back({placement, width, terms, now_.call});
}

std::vector<trace_facts::test_group> trace_facts::tests_behind(std::span<const handle> values) {
  if (learnt_->tests.empty()) return {};
  std::size_t settled = learnt_->notes.size();
  while (now_.call != 0 && settled != learnt_->tests_behind.size() &&
         learnt_->notes[settled - 1].call == now_.call)
    --settled;
  extend_tests_behind(settled);
  std::vector<std::uint64_t> behind;
  for_each_behind(values, [&](std::size_t at) {
    if (at < learnt_->tests_behind.size())
      add_bits(behind, learnt_->test_sets[learnt_->tests_behind[at]]);
    return at >= learnt_->tests_behind.size();
  });
  behind.resize(learnt_->tests.size() / 64 + 1);
  std::vector<test_group> groups;
  for (std::size_t at = 0; at != learnt_->tests.size(); ++at) {
    // A test outside any op has the call 0, and counts for every result.
    if ((behind[at / 64] >> at % 64 & 1U) == 0 && learnt_->tests[at].call != 0 &&
        learnt_->tests[at].call != now_.call)
      continue;
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const test_group& one) {
      return one.placement == learnt_->tests[at].placement;
    });
    (group != groups.end() ? *group : groups.emplace_back(test_group{learnt_->tests[at].placement}))
        .all.push_back(at);
  }
  for (test_group& group : groups) {
    const auto earlier =
        std::find_if(learnt_->joined.rbegin(), learnt_->joined.rend(), [&](const test_group& one) {
          return std::includes(group.all.begin(), group.all.end(), one.all.begin(), one.all.end());
        });
    if (earlier != learnt_->joined.rend()) group.joined = earlier->joined;
    for (const std::size_t at : group.all) {
      if (earlier == learnt_->joined.rend() ||
          !std::binary_search(earlier->all.begin(), earlier->all.end(), at))
        group.tests.push_back(learnt_->tests[at]);
    }
  }
  return groups;
}

void trace_facts::note_joined(const test_group& group, box passed) {
  learnt_->joined.push_back({group.placement, group.all, std::move(passed)});
}

}  // namespace kerntab::detail
