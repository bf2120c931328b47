#pragma once

/// The contents of an open registry, behind a lock.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/detail/listing.hpp>
#include <kerntab/dynamic/detail/usage.hpp>
#include <kerntab/dynamic/registration.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <span>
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
  registration install(const batch& kernels) {
    auto held = std::make_unique<installed>();
    held->owner = this->weak_from_this();
    held->kernels.reserve(kernels.size());
    const std::lock_guard lock(guard_);
    version_ = new_version();
    // If one is refused, the others are gone again before any search can see them.
    const auto undo = [&](installed* partial) { remove(std::exchange(partial->kernels, {})); };
    std::unique_ptr<installed, decltype(undo)> unless_done(held.get(), undo);
    for (const entry& one : kernels) held->kernels.push_back(add(one));
    static_cast<void>(unless_done.release());
    return registration(std::move(held));
  }

  /// It changes with the contents, and no other registry has ever had it.
  [[nodiscard]] std::uint64_t version() const { return version_.load(std::memory_order_acquire); }

  template <type_or_value Operand>
  [[nodiscard, gnu::noinline]] match search(const op_key& op, type_id placement,
                                            std::span<const Operand> inputs, const type_id* output,
                                            const search_scope& scope) const {
    const std::lock_guard lock(guard_);
    const auto of_op = listed_.equal_range(op.distinct_hash());
    // Only the first provider and arch that has a kernel counts, and of that the highest priority.
    const auto on_arch = [&](std::string_view arch) -> match {
      row_choice choice(placement, inputs, output);
      const Listing* leader = nullptr;
      const entry* chosen = nullptr;
      for (auto at = of_op.first; at != of_op.second; ++at) {
        const Listing& one = *at->second;
        if (leader != nullptr &&
            (one.owner != leader->owner || one.where.priority != leader->where.priority))
          break;
        if (one.op != op || (!scope.provider.empty() && scope.provider != one.where.provider) ||
            (!arch.empty() && arch != one.where.arch) || !choice.offer(*one.row))
          continue;
        leader = &one;
        if (choice.result().row == one.row) chosen = &at->second;
      }
      return {chosen != nullptr ? *chosen : nullptr, choice.result().ambiguous};
    };
    match found = scope.archs.empty() || !scope.arch.empty() ? on_arch(scope.arch) : match{};
    for (const std::string_view arch : scope.archs) {
      if (!found.found) found = on_arch(arch);
    }
    return found;
  }

  /// In the order of a search.
  [[nodiscard]] batch everything() const {
    const std::lock_guard lock(guard_);
    batch all;
    for (const auto& one : listed_) all.push_back(one.second);
    return all;
  }

 private:
  struct installed : hold {
    // NOLINTNEXTLINE(bugprone-exception-escape): without memory to delist them, it cannot go on.
    ~installed() override {
      const auto listed = owner.lock();
      if (!listed || is_kept || kernels.empty()) return;
      const std::lock_guard lock(listed->guard_);
      listed->version_ = new_version();
      listed->remove(kernels);
    }

    std::weak_ptr<catalogue> owner;
    batch kernels;  ///< So that no user's destructor runs under the lock.
  };

  /// A kernel's place in the order of a search, which owes nothing to the order of installing.
  struct place {
    std::uint64_t op;
    const provider_and_arch* owner;
    int priority;
    std::uint64_t row;

    /// Functions cannot differ only in output, because `dispatch` has no way to name one.
    explicit place(const Listing& one)
        : op(one.op.distinct_hash()),
          owner(one.owner),
          priority(one.where.priority),
          row(one.row->op == type_id() ? one.row->key : one.row->identity()) {}

    friend bool operator<(const place& a, std::uint64_t b) { return a.op < b; }
    friend bool operator<(std::uint64_t a, const place& b) { return a < b.op; }
    friend bool operator<(const place& a, const place& b) {
      if (a.op != b.op) return a.op < b.op;
      if (a.owner != b.owner) return *a.owner < *b.owner;
      return a.priority != b.priority ? a.priority > b.priority : a.row < b.row;
    }
  };

  static std::uint64_t new_version() {
    // With its address, since each shared library may have a counter of its own.
    static constinit std::atomic<std::uint64_t> versions{0};
    return scramble(scramble(reinterpret_cast<std::uintptr_t>(&versions)) + ++versions);
  }

  /// Gives the listed kernel, which for a table's row may be one that was there already.
  entry add(const entry& fresh) {
    auto at = listed_.find(place(*fresh));
    if (at == listed_.end()) {
      usage_.add(*fresh);
      at = listed_.emplace(place(*fresh), fresh).first;
    } else if (const Listing& old = *at->second; old.own ||
                                                 old.row->table_row != fresh->row->table_row ||
                                                 !old.row->session->serves(*fresh->row->session)) {
      refuse(
          dispatch_fault::duplicate,
          {to_string(fresh->row->info()), " from ", fresh->origin, " is already registered from ",
           old.origin, ", under ", old.describe_owner(), " and priority ", old.where.priority});
    }
    ++at->second->holders;
    return at->second;
  }

  void remove(const batch& removed) {
    for (const entry& one : removed) {
      if (--one->holders != 0) continue;
      listed_.erase(place(*one));
      usage_.remove(*one);
    }
  }

  mutable std::mutex guard_;
  std::map<place, entry, std::less<>> listed_;
  std::atomic<std::uint64_t> version_{new_version()};
  usage<Listing> usage_;
};

}  // namespace kerntab::detail
