#pragma once

#include <array>
#include <cstddef>
#include <kerntab/dynamic/boxed_kernel.hpp>
#include <kerntab/dynamic/detail/callables.hpp>
#include <kerntab/dynamic/detail/catalogue.hpp>
#include <kerntab/dynamic/detail/compiled_rows.hpp>
#include <kerntab/dynamic/detail/recent_answers.hpp>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/dynamic/registration.hpp>
#include <kerntab/dynamic/registry_keys.hpp>
#include <kerntab/session/eager.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kerntab {

class plugin;

namespace detail {

/// `call_types` as a call spells them in braces, for which nothing need be allocated.
struct braced_types {
  type_id placement;
  std::initializer_list<type_id> inputs{};
  std::optional<type_id> output{};
};

constexpr std::string_view unqualified(std::string_view name) {
  name = name.substr(0, name.find_first_of("<)"));
  return trim(name.substr(name.find_last_of(":&(") + 1));
}

/// The members of `open_registry`. It is a template so that a file compiles only those it calls.
template <class Listing>
class basic_open_registry {
 public:
  explicit basic_open_registry(const registry_limits& limits = {})
      : catalogue_(std::make_shared<contents>(limits)) {}
  basic_open_registry(basic_open_registry&&) = default;
  basic_open_registry& operator=(basic_open_registry&&) = default;

  /// Every row of a table or registry, or an error and none. Its kernels reach other ops through
  /// `Session`. Installing the same rows again is harmless.
  template <kernel_set Kernels, any_session Session = eager_session<Kernels>>
  registration install(const install_options& where = {}) {
    return install_rows(jump_table_of<Session, Kernels>.kerntab_rows(), where, "");
  }

  /// One row, whose kernel may have state: `kernel(session, placement, attributes..., inputs...)`.
  template <any_session Session, class Op, class Placement, class Signature, class Kernel>
  registration install(Kernel kernel, const install_options& where = {},
                       source_line origin = here()) {
    using calls = kernel_thunk<Session, Op, Placement, Signature, Kernel>;
    return catalogue_->install(
        {list(type_of<Op>, calls::record, std::move(kernel), where, origin)});
  }

  /// A function under a name or a number. It is called as `function(placement, inputs...)`, and its
  /// signature gives the rest of the key.
  template <class Function>
  registration add(const op_key& op, Function function, const install_options& where = {},
                   source_line origin = here()) {
    return catalogue_->install(
        {list(op, function_thunk<Function>::record, std::move(function), where, origin)});
  }

  /// `creator(attributes, std::span<const type_id> inputs)` returns such a function, usually one
  /// with state. See `create`.
  template <class Creator>
  registration add_creator(const op_key& op, Creator creator, const install_options& where = {},
                           source_line origin = here()) {
    using calls = creator_thunk<Creator>;
    const auto listed = list(op, function_thunk<typename calls::function>::record,
                             std::move(creator), where, origin);
    listed->create = calls::create;
    listed->for_kernels.needs_creating = true;
    return catalogue_->install({listed});
  }

  /// Nothing when there is no kernel, or when there are several and no output was named.
  template <std::same_as<call_types> Types = call_types>
  [[nodiscard]] std::optional<boxed_kernel> find(const op_key& op, const Types& types,
                                                 const search_scope& scope = {}) const {
    return look_up<type_id>(op, types.placement, types.inputs, output_of(types), scope);
  }
  [[nodiscard, gnu::always_inline]] std::optional<boxed_kernel> find(
      const op_key& op, const braced_types& types, const search_scope& scope = {}) const {
    return look_up<type_id>(op, types.placement, types.inputs, output_of(types), scope);
  }

  /// The same for the operands of a call, without gathering their types first.
  template <operand Placement>
  [[nodiscard, gnu::always_inline]] std::optional<boxed_kernel> find(
      const op_key& op, const Placement& placement, std::span<const box_ref> inputs,
      const search_scope& scope = {}) const {
    return look_up(op, view_of(placement).type(), inputs, nullptr, scope);
  }

  /// As `find`, but a miss is an error that lists the nearest rows.
  template <std::same_as<call_types> Types = call_types>
  [[nodiscard]] boxed_kernel resolve(const op_key& op, const Types& types,
                                     const search_scope& scope = {}) const {
    return found_or_miss(op, types, scope);
  }
  [[nodiscard, gnu::always_inline]] boxed_kernel resolve(const op_key& op,
                                                         const braced_types& types,
                                                         const search_scope& scope = {}) const {
    return found_or_miss(op, types, scope);
  }

  /// Finds a creator and has it make a kernel. Copies of the result share that kernel's state.
  [[nodiscard]] boxed_kernel create(const op_key& op, box_ref attributes, const call_types& types,
                                    const search_scope& scope = {}) const {
    const auto found = require<type_id>(op, types.placement, types.inputs, output_of(types), scope);
    if (found->create == nullptr)
      refuse(dispatch_fault::wrong_operand,
             {to_string(found->row->info()), " is a kernel, not a creator"});
    struct created : kernel_state {
      std::shared_ptr<const void> creator;
      std::shared_ptr<void> owned;
    };
    const auto state = found->create(found->state.get(), attributes, types.inputs);
    return {*found->row, found->owner,
            std::make_shared<const created>(created{{state.get()}, found, state})};
  }

  /// Calls the function added under `op` for the placement of `first`.
  template <operand First, operand... Rest>
  box dispatch(const op_key& op, First&& first, Rest&&... rest) const {
    const std::array<box_ref, 1 + sizeof...(Rest)> operands = {
        box_ref(std::forward<First>(first)), box_ref(std::forward<Rest>(rest))...};
    const std::span<const box_ref> inputs = operands;
    const box placement = inputs[0].placement();
    return Listing::kernel_of(require(op, placement.type(), inputs, nullptr, {}))(placement.view(),
                                                                                  inputs);
  }

  /// Every kernel, overridden ones included, for finding out what a plugin brought.
  [[nodiscard]] std::vector<boxed_kernel> kernels() const {
    std::vector<boxed_kernel> all;
    for (const auto& one : catalogue_->everything()) all.push_back(Listing::kernel_of(one));
    return all;
  }

  /// The number of kernels, overridden ones included.
  [[nodiscard]] std::size_t size() const { return catalogue_->everything().size(); }

 private:
  friend class kerntab::plugin;
  using contents = catalogue<Listing>;
  using answers = recent_answers<Listing>;

  static const type_id* output_of(const auto& types) {
    return types.output ? &*types.output : nullptr;
  }

  [[gnu::always_inline]] boxed_kernel found_or_miss(const op_key& op, const auto& types,
                                                    const search_scope& scope) const {
    if (auto found = look_up<type_id>(op, types.placement, types.inputs, output_of(types), scope))
        [[likely]]
      return std::move(*found);
    return Listing::kernel_of(
        require<type_id>(op, types.placement, types.inputs, output_of(types), scope));
  }

  registration install_rows(std::span<const boxed_row> rows, const install_options& where,
                            std::string_view library) {
    typename contents::batch kernels;
    for (const boxed_row& one : rows) {
      const std::string origin = join({library, library.empty() ? "" : ", ", one.info().kernel,
                                       " at ", one.info().file, ":", one.info().line});
      kernels.push_back(std::make_shared<Listing>(one, where, origin));
    }
    return catalogue_->install(kernels);
  }

  template <class State>
  static std::shared_ptr<Listing> list(const op_key& op, table_source record, State state,
                                       const install_options& where, source_line origin) {
    auto listed = std::make_shared<Listing>(op, record, where, origin);
    listed->state = std::make_shared<State>(std::move(state));
    listed->for_kernels.state = listed->state.get();
    return listed;
  }

  [[gnu::always_inline]] static std::uint64_t scope_key(const search_scope& scope) {
    if (scope.provider.empty() && scope.arch.empty() && scope.archs.empty()) return 0;
    std::uint64_t key = hash_words(scope.arch, hash_words(scope.provider, 1));
    for (const std::string_view arch : scope.archs) key = hash_words(arch, key);
    return key;
  }

  template <type_or_value Operand>
  [[gnu::always_inline]] std::optional<boxed_kernel> look_up(const op_key& op, type_id placement,
                                                             std::span<const Operand> inputs,
                                                             const type_id* wanted,
                                                             const search_scope& scope) const {
    const std::uint64_t first =
        wanted != nullptr ? op_with_output(op.distinct_hash(), *wanted) : op.distinct_hash();
    // The version is read before the search, so no answer is kept under a later one than its own.
    const std::uint64_t key =
        key_of(first, placement.key(), inputs) + scope_key(scope) + catalogue_->version();
    if (const auto* const known = answers::find(key)) [[likely]]
      return std::optional<boxed_kernel>(std::in_place, *known->value.row, known->value.owner);
    return search_and_remember(key, op, placement, inputs, wanted, scope);
  }

  template <type_or_value Operand>
  [[gnu::noinline, gnu::cold]] std::optional<boxed_kernel> search_and_remember(
      std::uint64_t key, op_key op, type_id placement, std::span<const Operand> inputs,
      const type_id* wanted, const search_scope& scope) const {
    const auto match = catalogue_->search(op, placement, inputs, wanted, scope);
    if (!match.found || match.ambiguous) return std::nullopt;
    if (!match.found->own) answers::keep(key, {match.found->row, match.found->owner});
    return Listing::kernel_of(match.found);
  }

  template <type_or_value Operand>
  [[gnu::noinline]] std::shared_ptr<const Listing> require(const op_key& op, type_id placement,
                                                           std::span<const Operand> inputs,
                                                           const type_id* wanted,
                                                           const search_scope& scope) const {
    auto match = catalogue_->search(op, placement, inputs, wanted, scope);
    if (match.found && !match.ambiguous) return std::move(match.found);
    miss(names_of_call(op.text(), placement, inputs, wanted), match.ambiguous, scope);
  }

  [[noreturn, gnu::cold]] void miss(const call_names& call, bool ambiguous,
                                    const search_scope& scope) const {
    nearest_rows nearest(call.view());
    for (const auto& one : catalogue_->everything())
      offer_row(nearest, *one->row, join({" (", one->describe_owner(), ")"}));
    const auto narrowed = [](const char* part, std::string_view name) {
      return name.empty() ? "" : part + quote(name);
    };
    std::string archs = narrowed(", for arch ", scope.arch);
    for (const std::string_view arch : scope.archs)
      archs += narrowed(archs.empty() ? ", for arch " : " or ", arch);
    raise_fault(no_row(nearest, ambiguous, narrowed(", from provider ", scope.provider) + archs));
  }

  std::shared_ptr<contents> catalogue_;
};

}  // namespace detail

/// Kernels that are not known while compiling, keyed by provider, arch, op, placement and types.
/// It is an ordinary object, and any thread may use it.
class open_registry : public detail::basic_open_registry<detail::listing<>> {
 public:
  using basic_open_registry::basic_open_registry;
};

}  // namespace kerntab

/// KERNTAB_ADD(registry, function[, options]) is `registry.add("function", function[, options])`.
#define KERNTAB_ADD(registry, function, ...) \
  (registry).add(::kerntab::detail::unqualified(#function), function __VA_OPT__(, ) __VA_ARGS__)
