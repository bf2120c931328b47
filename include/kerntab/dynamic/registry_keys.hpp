#pragma once

/// What names a kernel in an open registry, and how many such names it takes.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/type_id.hpp>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace kerntab {

/// An op in the open registry: an op type, a number or a name. The three never match each other.
/// It views the name it is given, as a `string_view` does.
class op_key {
 public:
  op_key(type_id op) : form_(form::type), number_(op.key()), name_(op.name()) {}

  template <class Number>
    requires std::integral<Number> || std::is_enum_v<Number>
  op_key(Number number) : form_(form::number), number_(static_cast<std::uint64_t>(number)) {}

  template <std::convertible_to<std::string_view> Name>
  op_key(const Name& name) : form_(form::name), name_(name) {}

  [[nodiscard]] bool is_name() const { return form_ == form::name; }
  [[nodiscard]] std::uint64_t hash() const {
    return is_name() ? detail::hash_text(name_) : number_;
  }

  /// Differs between a type, a number and a name that have the same hash.
  [[nodiscard]] std::uint64_t distinct_hash() const {
    return hash() + static_cast<unsigned>(form_) * detail::fnv_start;
  }

  /// A number reads "#7".
  [[nodiscard]] std::string text() const {
    return form_ == form::number ? '#' + std::to_string(static_cast<std::int64_t>(number_))
                                 : std::string(name_);
  }

  friend bool operator==(const op_key& a, const op_key& b) {
    return a.form_ == b.form_ && (a.is_name() ? a.name_ == b.name_ : a.number_ == b.number_);
  }

 private:
  enum class form : unsigned char { type, number, name };

  form form_;
  std::uint64_t number_ = 0;
  std::string_view name_;
};

/// Where kernels go in an open registry.
struct install_options {
  std::string provider = "default";
  std::string arch = "default";
  int priority = 0;  ///< Among kernels with one key, the highest is found. A tie is an error.
};

/// Narrows a lookup. An empty name matches all, searched in byte order of provider, then of arch.
struct search_scope {
  std::string_view provider{};
  std::string_view arch{};
  /// Archs in order of preference, after `arch` if that is given: the first that has a kernel wins.
  std::span<const std::string_view> archs{};
};

/// How much an open registry takes before it refuses more.
struct registry_limits {
  std::size_t providers = 10;
  std::size_t archs_per_provider = 10;
  std::size_t custom_ops_per_arch = 200;  ///< Ops that are known by name.
};

}  // namespace kerntab
