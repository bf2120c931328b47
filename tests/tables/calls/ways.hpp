#pragma once

// Each way of calling a row, in one form: `Way::call<Output>(session, op, placement, inputs...)`.

#include <kerntab/bind.hpp>
#include <kerntab/dynamic.hpp>
#include <kerntab/shard.hpp>

namespace ways {

/// An item of a batch, which points to one of the arguments of a call.
template <class... T>
struct Held {
  std::size_t index;
  void* address;
};

}  // namespace ways

template <class... T>
struct kerntab::alternatives<ways::Held<T...>> {
  using list = types<T...>;
  static std::size_t index(const ways::Held<T...>& x) { return x.index; }
  template <class One>
  static One& get(const ways::Held<T...>& x) {
    return *static_cast<One*>(x.address);
  }
};

namespace ways {

template <class Session>
struct Typed {
  using session = Session;

  template <class Output, class Op, class... X>
  static Output call(Session& in, const Op& op, const auto& placement, X&&... x) {
    // By position, since `with` would copy the attributes.
    if constexpr (std::is_empty_v<Op>) {
      return kerntab::op<Op>{}(in, placement, std::forward<X>(x)...);
    } else {
      return kerntab::op<Op>{}(in, placement, op.floor, op.unused, std::forward<X>(x)...);
    }
  }
};

template <class Session>
struct Dispatched {
  using session = Session;

  template <class Output, class Op, class Placement, class... X>
  static Output call(Session& in, const Op& op, const Placement& placement, X&&... x) {
    const std::variant<std::monostate, Placement> any = placement;
    if constexpr (std::is_empty_v<Op>) {
      return kerntab::dispatch(kerntab::op<Op>{}, in, any, std::forward<X>(x)...);
    } else {
      return kerntab::dispatch(kerntab::op<Op>{}, in, any, op.floor, op.unused,
                               std::forward<X>(x)...);
    }
  }
};

/// A batch has no temporaries, so this way gives nothing away.
template <class Session>
struct Bound {
  using session = Session;

  template <class Output, class... X>
  static Output call(Session& in, const auto& op, const auto& placement, X&&... x) {
    using Held = ways::Held<std::remove_cvref_t<X>...>;
    std::size_t count = 0;
    std::array batch{Held{count++, static_cast<void*>(const_cast<std::remove_cvref_t<X>*>(&x))}...};
    std::array<std::size_t, sizeof...(X)> keys{};
    while (count-- != 0) keys[count] = count;
    return kerntab::functions<Session, Held, Output>::bind(op, placement, keys)(in, batch);
  }
};

template <class Session>
struct Unboxed {
  using session = Session;

  template <class Output, class... X>
  static Output call(Session& in, const auto& op, const auto& placement, X&&... x) {
    return kerntab::jump_table_of<Session>.template as<Output>(in, op, placement,
                                                               std::forward<X>(x)...);
  }
};

/// A box copies a const reference where it can, so that copy is kept here.
template <class Output>
Output out_of(kerntab::box&& result) {
  static kerntab::box kept;
  using value = std::remove_cvref_t<Output>;
  if constexpr (std::is_reference_v<Output>) {
    kept.reset();
    kept = std::move(result);
    return const_cast<Output>(kept.get<value>());
  } else if constexpr (!std::is_void_v<Output>) {
    return std::move(result).get<value>();
  }
}

template <class Session>
struct Boxed {
  using session = Session;

  template <class Output, class... X>
  static Output call(Session& in, const auto& op, const auto& placement, X&&... x) {
    return out_of<Output>(
        kerntab::jump_table_of<Session>(in, op, placement, std::forward<X>(x)...));
  }
};

template <class Session>
struct Registered {
  using session = Session;

  template <class Output, class Op, class Placement, class... X>
  static Output call(Session& in, const Op& op, const Placement& placement, X&&... x) {
    using kerntab::type_of;
    kerntab::open_registry registry;
    registry.install<typename Session::kernels, Session>().keep();
    const kerntab::boxed_kernel kernel =
        registry.resolve(type_of<Op>, {type_of<Placement>, {type_of<X>...}});
    return out_of<Output>(kernel(in, op, placement, std::forward<X>(x)...));
  }
};

}  // namespace ways
