#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/support/detail/hash.hpp>
#include <kerntab/support/detail/message.hpp>
#include <string>
#include <string_view>

namespace kerntab {

/// The most letters that a role's name may have.
inline constexpr std::size_t max_role_length = 64;

namespace detail {

struct role_name {
  std::uint64_t hash;
  std::string text;
  mutable const role_name* below[4] = {};
};

inline void check_role_name(std::string_view name) {
  bool plain = !name.empty() && name.size() <= max_role_length;
  for (const char c : name) {
    plain = plain && (c == '_' || c == '-' || c == '.' || (c >= '0' && c <= '9') ||
                      (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'));
  }
  if (!plain)
    fail({quote(name), " is no role name: use 1 to ", max_role_length,
          " ASCII letters, digits, '_', '-' or '.'"});
}

/// Names are never freed, and their tree only gains leaves, at the places that their hashes spell.
/// So it needs no lock, no constructor and no destructor, and a role works in any global's
/// constructor.
inline const role_name* intern_role(std::string_view name) {
  static constinit const role_name* root = nullptr;
  const std::uint64_t hash = hash_words(name, 0);
  const role_name** place = &root;
  for (std::uint64_t path = hash;; path >>= 2U) {
    const role_name* known = __atomic_load_n(place, __ATOMIC_ACQUIRE);
    if (known == nullptr) {
      check_role_name(name);
      const auto* const added = new role_name{hash, std::string(name)};
      if (__atomic_compare_exchange_n(place, &known, added, false, __ATOMIC_RELEASE,
                                      __ATOMIC_ACQUIRE))
        return added;
      delete added;
    }
    if (known->hash == hash && known->text == name) return known;
    place = &known->below[path % 4];
  }
}

}  // namespace detail

/// A party's name. It is interned, so it copies and compares like an integer.
class role {
 public:
  role(std::string_view name) : name_(detail::intern_role(name)) {}
  role(const char* name) : role(std::string_view(name)) {}
  role(const std::string& name) : role(std::string_view(name)) {}

  [[nodiscard]] std::string_view name() const { return name_->text; }

  friend bool operator==(role a, role b) {
    // A shared library with hidden symbols has a table of its own, so one name can have two
    // entries.
    return a.name_ == b.name_ || (a.name_->hash == b.name_->hash && a.is_spelled_as(b));
  }

 private:
  [[nodiscard, gnu::cold, gnu::noinline]] bool is_spelled_as(role other) const {
    return name_->text == other.name_->text;
  }

  const detail::role_name* name_;
};

}  // namespace kerntab
