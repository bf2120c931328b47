#pragma once

#include <atomic>
#include <cstdint>
#include <kerntab/session/symbolic_value.hpp>
#include <kerntab/support/detail/hash.hpp>
#include <kerntab/support/detail/message.hpp>
#include <span>
#include <utility>
#include <vector>

namespace kerntab::detail {

/// Tells a session's own handles from those of another. A copy of a session has the ops that were
/// recorded before it was made, and so accepts their handles, but not later ones.
class stamp_book {
 public:
  stamp_book() = default;
  stamp_book(const stamp_book& other) : inherited_(other.inherited_) {
    if (other.own_.count != 0) inherited_.push_back(other.own_);
  }
  stamp_book(stamp_book&& other) noexcept
      : own_(std::exchange(other.own_, {})), inherited_(std::move(other.inherited_)) {}
  stamp_book& operator=(stamp_book other) noexcept {
    own_ = other.own_;
    inherited_ = std::move(other.inherited_);
    return *this;
  }
  ~stamp_book() = default;

  [[gnu::noinline]] handle stamped(handle recorded) {
    if (own_.count == 0) own_.session = new_session();
    recorded.kerntab_session = own_.session;
    recorded.kerntab_serial = own_.count++;
    return recorded;
  }

  [[gnu::noinline]] void require_own(std::span<const handle> inputs) const {
    for (const handle& input : inputs) {
      bool known = input.kerntab_session == 0 || own_.has(input);
      for (const stamps& earlier : inherited_) known = known || earlier.has(input);
      if (!known) fail({"an input is a value of another session"});
    }
  }

 private:
  struct stamps {
    std::uint64_t session = 0;
    std::uint64_t count = 0;

    [[nodiscard]] bool has(const handle& given) const {
      return given.kerntab_session == session && given.kerntab_serial < count;
    }
  };

  static std::uint64_t new_session() {
    // With its address, since each shared library may have a counter of its own.
    static constinit std::atomic<std::uint64_t> sessions{0};
    return scramble(reinterpret_cast<std::uintptr_t>(&sessions)) + ++sessions;
  }

  stamps own_;
  std::vector<stamps> inherited_;
};

}  // namespace kerntab::detail
