#pragma once

#include <kerntab/table/row_info.hpp>
#include <kerntab/values/additive.hpp>
#include <kerntab/values/logical.hpp>
#include <kerntab/wrapper/with_wrapper.hpp>
#include <set>
#include <string>

namespace kerntab {

// The ops that a private value forwards.
struct Add;
struct AddN;
struct AdtToRep;
struct And;
struct Cast;
struct Concat;
struct Demirror;
struct Dot;
struct FixedpointDecode;
struct FixedpointEncode;
struct Identity;
struct Index;
struct IndexAxis;
struct Mirror;
struct Mul;
struct Neg;
struct Output;
struct RepToAdt;
struct Reveal;
struct ShapeOp;
struct Share;
struct Slice;
struct Sub;
struct Xor;

/// Whether no one role of a placement sees the values on it. Specialise it for your own.
template <class Placement>
inline constexpr bool keeps_secrets =
    std::is_same_v<Placement, ReplicatedPlacement> || std::is_same_v<Placement, AdditivePlacement>;

/// A value that only some roles may see. Any roles may hold shares of it. It guards against
/// mistakes in a program, and not against code that reads `child`. Its rows come from
/// `with_wrapper`.
template <class Child>
struct Private {
  Child child;
  std::set<std::string> allowed;  ///< Names of roles.
  std::set<std::string> tags{};
  std::string description{};

  KERNTAB_WRAPPER(Private, (child, allowed, tags, description), IndexAxis, Index, Slice, Concat,
                  ShapeOp, Add, AddN, Sub, Neg, Mul, Dot, Xor, And, Cast, FixedpointEncode,
                  FixedpointDecode, Identity, Share, Reveal, Mirror, Demirror, RepToAdt, AdtToRep,
                  Output);

  /// Shapes are public.
  template <class T>
  static constexpr bool wraps = !detail::can_hold<Shape, T>;

  /// Every row is checked, whoever wrote it, since a host op on another host's value moves that
  /// value.
  template <class Placement>
  void before_use(const Placement& where) const {
    require_allowed_on(where);
  }
  using kerntab_guarded = void;  // Not for callers.

  // Value encoding calls these two.
  void before_send(role receiver) const { require_allowed(receiver); }
  void after_decode() const { require_allowed_holders(child); }

 private:
  /// A logical type or a container has no placement, but what is in it does.
  template <class T>
  void require_allowed_holders(const T& x) const {
    const auto recurse = [this](const auto& inside) { this->require_allowed_holders(inside); };
    if constexpr (placed<T>) {
      require_allowed_on(x.placement());
    } else if constexpr (requires { x.held_name(); }) {
      x.visit(recurse);
    } else if constexpr (requires { x.has_value(); }) {
      if (x) recurse(*x);
    } else if constexpr (requires { x.begin(); }) {
      for (const auto& item : x) recurse(item);
    } else if constexpr (reflected<T>) {
      for_each_field(x, [&](std::string_view /*name*/, const auto& member) { recurse(member); });
    }
  }

  template <class Placement>
  void require_allowed_on(const Placement& where) const {
    if constexpr (std::is_same_v<Placement, Mirrored3Placement>) {
      for (std::size_t party = 0; party != 3; ++party) require_allowed(where.host(party).owner());
    } else if constexpr (requires { role(where.owner()); } && !keeps_secrets<Placement>) {
      require_allowed(where.owner());
    } else if constexpr (!keeps_secrets<Placement>) {
      detail::fail({"a private value cannot go to a ", type_name<Placement>,
                    ", which has no owner() to check"});
    }
  }

  void require_allowed(role reader) const {
    if (allowed.contains(std::string(reader.name()))) return;
    const std::vector<std::string_view> names(allowed.begin(), allowed.end());
    detail::fail({reader.name(), " may not see this private value, which is for ",
                  detail::parenthesised(names)});
  }
};

}  // namespace kerntab
