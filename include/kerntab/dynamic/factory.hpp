#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/registration.hpp>
#include <kerntab/session/eager.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/registry.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace kerntab {
namespace detail {

/// A name as a type, so that it can be an op or a placement.
template <field_name Text>
struct name_is {
  static constexpr std::string_view text = Text.chars;
};

}  // namespace detail

/// The backends that a factory allows.
template <detail::field_name... Names>
struct backends {
  static constexpr bool allows(std::string_view backend) {
    return (... || (backend == Names.chars));
  }
};

/// `Class` under a name and a backend. It is a table of one row, so a duplicate is `duplicate_row`.
template <detail::field_name Name, detail::field_name Backend, class Class>
struct product
    : table<detail::name_is<Name>, row<detail::name_is<Backend>, void(), kind::runtime, Class>> {
  static_assert(sizeof Name.chars > 1, "kerntab: the name of a product must not be empty");
};

// Never defined; see table/diagnostics.hpp.
/// Compile errors: a factory lacks this product, or this backend.
template <detail::field_name Name, detail::field_name Backend>
struct no_product_for;
template <class Backend, class Allowed>
struct unknown_backend;

/// Builds classes by (name, backend). `Signature` is `Base(Arguments...)`: the base of every class,
/// and what `make` forwards to its constructor when the names are known only at run time.
template <class Signature, class Backends, class... Products>
class factory;

template <class Base, class... Arguments, detail::field_name... Allowed, class... Products>
class factory<Base(Arguments...), backends<Allowed...>, Products...> {
  using allowed = backends<Allowed...>;

  template <class Backend>
  static constexpr bool require_allowed() {
    if constexpr (allowed::allows(Backend::text)) {
      return true;
    } else {
      return sizeof(unknown_backend<Backend, allowed>) != 0;
    }
  }

  template <class Product>
  using row_in = boost::mp11::mp_front<typename Product::rows>;

  using listed = eager_session<registry<Products...>>;
  using products = typename listed::kernels::tables;
  static_assert(
      boost::mp11::mp_all<
          boost::mp11::mp_bool<require_allowed<typename row_in<Products>::placement>()>...>::value);

 public:
  factory() { add_listed(products{}); }
  factory(factory&&) = default;
  factory& operator=(factory&&) = default;

  /// Resolved while compiling, among `Products`: the class itself, from any of its constructors.
  template <detail::field_name Name, detail::field_name Backend, class... Given>
  static constexpr auto make(Given&&... arguments) {
    using name = detail::name_is<Name>;
    using backend = detail::name_is<Backend>;
    static_assert(!name::text.empty(), "kerntab: the name of a product must not be empty");
    static_assert(require_allowed<backend>());
    if constexpr (has_kernel<listed, name, backend>) {
      using found = detail::find_any<detail::session_index<listed, name>, backend>;
      return typename found::row::kernel(std::forward<Given>(arguments)...);
    } else {
      return no_product_for<Name, Backend>{};
    }
  }

  /// Resolved at run time, among `Products` and the classes added since.
  [[nodiscard]] std::unique_ptr<Base> make(std::string_view name, std::string_view backend,
                                           Arguments... arguments) const {
    check(name, backend);
    std::unique_lock lock(known_->guard);
    const auto found = known_->builders.find(key(name, backend));
    if (found == known_->builders.end())
      detail::refuse(dispatch_fault::not_found,
                     {"no class is registered as ", pair_text(name, backend)});
    const builder build = found->second;
    lock.unlock();  // A constructor may use this factory.
    return build(std::forward<Arguments>(arguments)...);
  }

  template <std::derived_from<Base> Class>
    requires std::constructible_from<Class, Arguments...>
  registration add(std::string_view name, std::string_view backend) {
    check(name, backend);
    const builder build = [](Arguments&&... arguments) -> std::unique_ptr<Base> {
      return std::make_unique<Class>(std::forward<Arguments>(arguments)...);
    };
    auto held = std::make_unique<added>();
    held->name = key(name, backend);
    const std::lock_guard lock(known_->guard);
    if (!known_->builders.emplace(held->name, build).second)
      detail::refuse(dispatch_fault::duplicate,
                     {"a class is already registered as ", pair_text(name, backend)});
    held->owner = known_;
    return registration(std::move(held));
  }

 private:
  using builder = std::unique_ptr<Base> (*)(Arguments&&...);
  using key = std::pair<std::string, std::string>;

  struct classes {
    std::mutex guard;
    std::map<key, builder> builders;
  };

  struct added : detail::hold {
    ~added() override {
      const auto known = owner.lock();
      if (!known || is_kept) return;
      const std::lock_guard lock(known->guard);
      known->builders.erase(name);
    }

    std::weak_ptr<classes> owner;
    key name;
  };

  static std::string pair_text(std::string_view name, std::string_view backend) {
    return detail::join({"(", detail::quote(name), ", ", detail::quote(backend), ")"});
  }

  static void check(std::string_view name, std::string_view backend) {
    if (name.empty())
      detail::refuse(dispatch_fault::empty_name, {"the name of a product must not be empty"});
    if (allowed::allows(backend)) return;
    const std::array<std::string_view, sizeof...(Allowed)> names = {Allowed.chars...};
    detail::refuse(dispatch_fault::unknown_backend,
                   {"the backend in ", pair_text(name, backend), " is not one of ",
                    detail::parenthesised(names)});
  }

  template <class... Listed>
  void add_listed(boost::mp11::mp_list<Listed...> /*products*/) {
    (add<typename row_in<Listed>::kernel>(Listed::op::text, row_in<Listed>::placement::text).keep(),
     ...);
  }

  std::shared_ptr<classes> known_ = std::make_shared<classes>();
};

}  // namespace kerntab
