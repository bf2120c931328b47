#pragma once

/// The contents of an open registry.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <kerntab/dynamic/detail/listing.hpp>
#include <kerntab/dynamic/detail/lookup_memo.hpp>
#include <kerntab/dynamic/detail/published.hpp>
#include <kerntab/dynamic/registration.hpp>
#include <kerntab/support/detail/algorithms.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace kerntab::detail {

template <class Listing>
class catalogue : public std::enable_shared_from_this<catalogue<Listing>> {
 public:
  using entry = std::shared_ptr<const Listing>;
  using batch = std::vector<entry>;

  struct match {
    entry found;
    bool ambiguous = false;
  };

  explicit catalogue(const registry_limits& limits) : usage_(limits) {}

  /// All of `kernels`, or an error and none.
  registration install(batch kernels) {
    auto held = std::make_unique<installed>();
    held->kernels = std::move(kernels);
    add(held->kernels);
    held->owner = this->weak_from_this();
    return registration(std::move(held));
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
        return best_of(lines_for(all, op.hash()), inputs, [&](const Listing& one) {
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

  /// In the order of a search.
  [[nodiscard]] batch everything() const {
    const std::lock_guard lock(writer_);
    batch out;
    for (const line& one : all_lines()) out.push_back(one.kernel);
    return out;
  }

 private:
  struct installed : hold {
    // NOLINTNEXTLINE(bugprone-exception-escape): without memory to delist them, it cannot go on.
    ~installed() override {
      if (const auto listed = owner.lock(); listed && !is_kept) listed->remove(kernels);
    }

    std::weak_ptr<catalogue> owner;
    batch kernels;  ///< So that no user's destructor runs under the lock.
  };

  struct line {
    std::uint64_t op_hash;
    entry kernel;
  };
  using lines = std::vector<line>;

  /// The lines by the hash of their op. A change replaces only the buckets that it touches.
  struct index {
    explicit index(std::size_t count = 1) : buckets(count) {}
    index(const index&) = delete;
    index& operator=(const index&) = delete;
    ~index() {
      for (const auto& one : buckets) delete one.load();
    }
    [[nodiscard]] std::size_t place_of(std::uint64_t op) const {
      return scramble(op) % buckets.size();
    }

    mutable std::vector<std::atomic<const lines*>> buckets;
  };
  using changes = std::map<std::size_t, std::unique_ptr<lines>>;

  /// A row that is in that place already is replaced by the one that is listed, and counted.
  void add(batch& added) {
    const std::lock_guard lock(writer_);
    make_room(size_ + added.size());
    changes next;
    batch fresh;
    const auto undo = [&](void* /*armed*/) {
      for (const entry& one : fresh) usage_.remove(*one);
    };
    std::unique_ptr<void, decltype(undo)> unless_done(this, undo);
    for (entry& one : added) {
      lines& bucket = changed(next, *one);
      const line own{one->op.hash(), one};
      const auto [first, last] =
          std::equal_range(bucket.begin(), bucket.end(), own, searched_before);
      const auto same = std::find_if(
          first, last, [&](const line& old) { return is_same_row(*old.kernel, *one); });
      if (same != last) {
        one = same->kernel;
        continue;
      }
      for (auto old = first; old != last; ++old) reject_clash(*old->kernel, *one);
      usage_.add(*one);
      fresh.push_back(one);
      bucket.insert(last, own);
    }
    std::ignore = unless_done.release();
    size_ += fresh.size();
    for (const entry& one : added) ++one->holders;
    if (!added.empty() && !added[0]->own && (memos_.empty() || !memo()->has_room_for(size_)))
      memo_.store(&memos_.emplace_front(size_));
    publish(std::move(next));
  }

  void remove(const batch& removed) {
    const std::lock_guard lock(writer_);
    changes next;
    for (const entry& one : removed) {
      if (--one->holders != 0) continue;
      std::erase_if(changed(next, *one), [&](const line& old) { return old.kernel == one; });
      usage_.remove(*one);
      --size_;
    }
    publish(std::move(next));
  }

  lines& changed(changes& next, const Listing& one) const {
    const index& all = listed_.current();
    const std::size_t place = all.place_of(one.op.hash());
    const lines* const old = all.buckets[place].load();
    if (!next[place])
      next[place] = old != nullptr ? std::make_unique<lines>(*old) : std::make_unique<lines>();
    return *next[place];
  }

  [[nodiscard]] lines all_lines() const {
    lines all;
    for (const auto& bucket : listed_.current().buckets) {
      if (const lines* const some = bucket.load())
        all.insert(all.end(), some->begin(), some->end());
    }
    std::sort(all.begin(), all.end(), searched_before);
    return all;
  }

  void make_room(std::size_t count) {
    if (count <= 4 * listed_.current().buckets.size()) return;
    auto larger = std::make_unique<index>(count);
    changes filled;
    for (const line& one : all_lines()) {
      std::unique_ptr<lines>& bucket = filled[larger->place_of(one.op_hash)];
      if (!bucket) bucket = std::make_unique<lines>();
      bucket->push_back(one);
    }
    for (auto& [place, bucket] : filled) larger->buckets[place] = bucket.release();
    listed_.replace(std::move(larger));
  }

  /// The order of a search, which owes nothing to the order of installing.
  static bool searched_before(const line& a, const line& b) {
    if (a.op_hash != b.op_hash) return a.op_hash < b.op_hash;
    const Listing& x = *a.kernel;
    const Listing& y = *b.kernel;
    if (x.home != y.home && *x.home != *y.home) return *x.home < *y.home;
    if (x.where.priority != y.where.priority) return x.where.priority > y.where.priority;
    return std::pair(x.row->key, x.row->is_plain()) < std::pair(y.row->key, y.row->is_plain());
  }

  /// Among the lines that `fits` holds for, those of the first home and its highest priority count.
  template <type_or_value Operand, std::predicate<const Listing&> Fits>
  static match best_of(std::span<const line> candidates, std::span<const Operand> inputs,
                       Fits fits) {
    const entry* best = nullptr;
    row_match choice;
    for (const line& next : candidates) {
      const Listing& one = *next.kernel;
      if (!fits(one)) continue;
      if (best == nullptr) best = &next.kernel;
      if (*one.home != *(*best)->home || one.where.priority != (*best)->where.priority) break;
      if (choice.offer(*one.row, inputs)) best = &next.kernel;
    }
    return {best != nullptr ? *best : nullptr, choice.ambiguous};
  }

  static std::span<const line> lines_for(const index& all, std::uint64_t op) {
    const lines* const bucket = all.buckets[all.place_of(op)].load();
    if (bucket == nullptr) return {};
    const auto [first, last] =
        std::equal_range(bucket->begin(), bucket->end(), line{op, nullptr},
                         [](const line& a, const line& b) { return a.op_hash < b.op_hash; });
    return {first, last};
  }

  static bool is_same_row(const Listing& a, const Listing& b) {
    return !a.own && a.row->table_row == b.row->table_row;
  }

  /// For two kernels that neither is searched before.
  static void reject_clash(const Listing& old, const Listing& fresh) {
    // Functions cannot differ only in output, because `dispatch` has no way to name one.
    const bool same_output = old.row->output == fresh.row->output || old.row->op == type_id();
    if (same_output && old.op == fresh.op) {
      refuse(dispatch_fault::duplicate,
             {to_string(fresh.row->info()), " from ", fresh.origin, " is already registered from ",
              old.origin, ", under ", old.describe_home(), " and priority ", old.where.priority});
    }
  }

  void publish(changes next) {
    // Each new bucket changes places with the old one, which goes once nobody is reading it.
    for (auto& [place, bucket] : next)
      bucket.reset(const_cast<lines*>(listed_.current().buckets[place].exchange(bucket.release())));
    listed_.await_readers();
    version_.store(scramble(version_.load() + 1));
  }

  published<index> listed_;
  std::atomic<std::uint64_t> version_{0};
  std::atomic<lookup_memo*> memo_{nullptr};
  std::forward_list<lookup_memo> memos_;  ///< A reader may still be in one that was outgrown.
  mutable std::mutex writer_;
  std::size_t size_ = 0;
  usage<Listing> usage_;
};

}  // namespace kerntab::detail
