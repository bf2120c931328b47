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
  const auto [found, is_new] = unions_.try_emplace(std::minmax(some, more), some);
  if (!is_new) return found->second;
  std::vector<std::uint64_t> both = test_sets_[some];
  add_bits(both, test_sets_[more]);
  if (both == test_sets_[some]) return some;
  if (both == test_sets_[more]) return found->second = more;
  test_sets_.push_back(std::move(both));
  return found->second = static_cast<test_set>(test_sets_.size() - 1);
}

/// Each op is looked at once, however many results it leads to. Its call must be over, so that the
/// tests of that call are all known.
void trace_facts::extend_tests_behind(std::size_t count) {
  test_set own = 0;
  for (std::size_t at = tests_behind_.size(), call = 0; at < count; ++at) {
    if (call != notes_[at].call) {
      call = notes_[at].call;
      unions_.clear();
      std::vector<std::uint64_t> bits;
      const auto [first, last] = tests_of_call_.equal_range(call);
      for (auto test = first; test != last; ++test) set_bit(bits, test->second);
      own = bits.empty() ? 0 : static_cast<test_set>(test_sets_.size());
      if (own != 0) test_sets_.push_back(std::move(bits));
    }
    test_set all = 0;
    if (const op_view step = traced_[at]; carries_data(step)) {
      for (const op_number input : step.inputs) all = union_of(all, tests_behind_[input]);
      all = union_of(all, own);
    }
    tests_behind_.emplace_back(all);
  }
}

void trace_facts::note_test(const ReplicatedPlacement& placement, unsigned width,
                            const three_handles& terms) {
  tests_of_call_.emplace(std::size_t{now_.call}, tests_.size());
  tests_.push_back({placement, width, terms, now_.call});
}

std::vector<trace_facts::test_group> trace_facts::tests_behind(std::span<const handle> values) {
  if (tests_.empty()) return {};
  std::size_t settled = notes_.size();
  while (now_.call != 0 && settled != tests_behind_.size() && notes_[settled - 1].call == now_.call)
    --settled;
  extend_tests_behind(settled);
  std::vector<std::uint64_t> behind;
  for_each_behind(values, [&](std::size_t at) {
    if (at < tests_behind_.size()) add_bits(behind, test_sets_[tests_behind_[at]]);
    return at >= tests_behind_.size();
  });
  behind.resize(tests_.size() / 64 + 1);
  std::vector<test_group> groups;
  for (std::size_t at = 0; at != tests_.size(); ++at) {
    // A test outside any op has the call 0, and counts for every result.
    if ((behind[at / 64] >> at % 64 & 1U) == 0 && tests_[at].call != 0 &&
        tests_[at].call != now_.call)
      continue;
    const auto group = std::find_if(groups.begin(), groups.end(), [&](const test_group& one) {
      return one.placement == tests_[at].placement;
    });
    (group != groups.end() ? *group : groups.emplace_back(test_group{tests_[at].placement}))
        .all.push_back(at);
  }
  for (test_group& group : groups) {
    const auto earlier = std::find_if(joined_.rbegin(), joined_.rend(), [&](const test_group& one) {
      return std::includes(group.all.begin(), group.all.end(), one.all.begin(), one.all.end());
    });
    if (earlier != joined_.rend()) group.joined = earlier->joined;
    for (const std::size_t at : group.all) {
      if (earlier == joined_.rend() ||
          !std::binary_search(earlier->all.begin(), earlier->all.end(), at))
        group.tests.push_back(tests_[at]);
    }
  }
  return groups;
}

void trace_facts::note_joined(const test_group& group, box passed) {
  joined_.push_back({group.placement, group.all, std::move(passed)});
}

}  // namespace kerntab::detail
