#pragma once

/// The contents of an open registry.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <kerntab/dynamic/detail/listing.hpp>
#include <kerntab/dynamic/detail/lookup_memo.hpp>
#include <kerntab/dynamic/detail/published.hpp>
#include <kerntab/dynamic/detail/usage.hpp>
#include <kerntab/dynamic/op_key.hpp>
#include <kerntab/dynamic/registry_options.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace kerntab::detail {

class catalogue {
 public:
  struct match {
    std::shared_ptr<const listing> found;
    bool ambiguous = false;
  };

  explicit catalogue(const registry_limits& limits) : usage_(limits) {}

  /// All of `added`, or an error and none. The caller keeps them alive until it removes them.
  void add(const batch& added) {
    const std::lock_guard lock(writer_);
    index fresh;
    for (const auto& one : added) fresh.push_back({one->op.hash(), one.get()});
    std::sort(fresh.begin(), fresh.end(), searched_before);
    auto next = std::make_unique<index>(listed_.current().size() + fresh.size());
    std::merge(listed_.current().begin(), listed_.current().end(), fresh.begin(), fresh.end(),
               next->begin(), searched_before);
    for (std::size_t i = 1; i < next->size(); ++i) {
      for (std::size_t j = i; j != 0 && !searched_before((*next)[j - 1], (*next)[i]); --j)
        reject_clash(*(*next)[j - 1].kernel, *(*next)[i].kernel);
    }
    if (!added.empty() && !added[0]->own &&
        (memos_.empty() || !memos_.back().has_room_for(next->size())))
      memo_.store(&memos_.emplace_back(next->size()));
    usage counted = usage_;
    for (const auto& one : added) counted.add(one->where, one->op);
    usage_ = std::move(counted);
    publish(std::move(next));
  }

  void remove(const batch& removed) {
    const std::lock_guard lock(writer_);
    std::vector<const listing*> gone;
    for (const auto& one : removed) gone.push_back(one.get());
    std::sort(gone.begin(), gone.end());
    auto next = std::make_unique<index>(listed_.current());
    std::erase_if(*next, [&](const line& old) {
      return std::binary_search(gone.begin(), gone.end(), old.kernel);
    });
    for (const auto& one : removed) usage_.remove(one->where, one->op);
    publish(std::move(next));
  }

  /// For kernels that are never removed.
  void keep(batch kept) {
    const std::lock_guard lock(writer_);
    kept_.push_back(std::move(kept));
  }

  [[nodiscard]] std::uint64_t version() const { return version_.load(std::memory_order_acquire); }

  /// Null until a table is installed.
  [[nodiscard]] lookup_memo* memo() const { return memo_.load(std::memory_order_acquire); }

  template <type_or_value Operand>
  [[nodiscard, gnu::noinline]] match search(const op_key& op, type_id placement,
                                            std::span<const Operand> inputs, const type_id* output,
                                            const search_scope& scope) const {
    return listed_.read([&](const index& all) {
      const auto on_arch = [&](std::string_view arch) {
        return best_of(lines_for(all, op.hash()), [&](const listing& one) {
          return one.row->takes(placement, inputs) && one.op == op &&
                 (output == nullptr || one.row->output == *output) &&
                 (scope.provider.empty() || scope.provider == one.where.provider) &&
                 (arch.empty() || arch == one.where.arch);
        });
      };
      match found = scope.archs.empty() || !scope.arch.empty() ? on_arch(scope.arch) : match{};
      for (const std::string_view arch : scope.archs) {
        if (!found.found) found = on_arch(arch);
      }
      return found;
    });
  }

  /// A row that was installed twice in one place is there once.
  [[nodiscard]] batch everything() const {
    return listed_.read([](const index& all) {
      batch out;
      for (std::size_t i = 0; i != all.size(); ++i) {
        bool repeats = false;
        for (std::size_t j = i; j != 0 && !searched_before(all[j - 1], all[i]); --j)
          repeats = repeats || same_table_row(*all[j - 1].kernel, *all[i].kernel);
        if (!repeats) out.push_back(all[i].kernel->shared_from_this());
      }
      return out;
    });
  }

 private:
  struct line {
    std::uint64_t op;
    const listing* kernel;
  };
  using index = std::vector<line>;

  /// The order of a search, which owes nothing to the order of installing. At one priority, a row
  /// comes before one that takes its types as `mut`, `opt` or `vec`, as in a typed call.
  static bool searched_before(const line& a, const line& b) {
    if (a.op != b.op) return a.op < b.op;
    const listing& x = *a.kernel;
    const listing& y = *b.kernel;
    if (x.home != y.home && *x.home != *y.home) return *x.home < *y.home;
    if (x.where.priority != y.where.priority) return x.where.priority > y.where.priority;
    return std::tuple(x.row->repeated != type_id(), !x.row->is_plain(), x.row->key) <
           std::tuple(y.row->repeated != type_id(), !y.row->is_plain(), y.row->key);
  }

  /// Among the lines that `fits` holds for, those of the first home and its highest priority count.
  template <std::predicate<const listing&> Fits>
  static match best_of(std::span<const line> lines, Fits fits) {
    const listing* best = nullptr;
    bool ambiguous = false;
    for (const line& next : lines) {
      const listing& one = *next.kernel;
      if (!fits(one)) continue;
      if (best == nullptr) best = &one;
      if (*one.home != *best->home || one.where.priority != best->where.priority) break;
      if (best->row->is_plain() && !one.row->is_plain()) continue;
      ambiguous = ambiguous || one.row->output != best->row->output ||
                  (!one.row->is_plain() && one.row->key != best->row->key);
    }
    return {best != nullptr ? best->shared_from_this() : nullptr, ambiguous};
  }

  static std::span<const line> lines_for(const index& all, std::uint64_t op) {
    const auto [first, last] =
        std::equal_range(all.begin(), all.end(), line{op, nullptr},
                         [](const line& a, const line& b) { return a.op < b.op; });
    return {first, last};
  }

  static bool same_table_row(const listing& a, const listing& b) {
    return !a.own && a.row->table_row == b.row->table_row;
  }

  /// For two kernels that neither is searched before.
  static void reject_clash(const listing& old, const listing& fresh) {
    // Functions cannot differ only in output, because `dispatch` has no way to name one.
    const bool same_output = old.row->output == fresh.row->output || old.row->op == type_id();
    if (same_output && old.op == fresh.op && !same_table_row(old, fresh)) {
      refuse(dispatch_fault::duplicate,
             {to_string(*fresh.row->info), " from ", fresh.origin, " is already registered from ",
              old.origin, ", under ", old.describe_home(), " and priority ", old.where.priority});
    }
  }

  void publish(std::unique_ptr<const index> next) {
    listed_.replace(std::move(next));
    version_.store(scramble(version_.load() + 1));
  }

  published<index> listed_;
  std::atomic<std::uint64_t> version_{0};
  std::atomic<lookup_memo*> memo_{nullptr};
  std::deque<lookup_memo> memos_;  ///< A reader may still be in one that was outgrown.
  std::mutex writer_;
  usage usage_;
  std::vector<batch> kept_;
};

}  // namespace kerntab::detail
