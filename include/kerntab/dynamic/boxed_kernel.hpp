#pragma once

#include <array>
#include <compare>
#include <concepts>
#include <initializer_list>
#include <kerntab/dynamic/attributes.hpp>
#include <kerntab/dynamic/box.hpp>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/detail/miss.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kerntab {

/// The types that choose a row: `{type_of<HostPlacement>, {type_of<HostShape>}}`.
struct call_types {
  type_id placement;
  std::vector<type_id> inputs{};
  std::optional<type_id> output{};  ///< Needed only where rows differ in nothing else.
};

/// A session of any registry.
template <class T>
concept any_session = std::derived_from<T, session_base>;

/// One operand of a run-time call: a `box`, a `box_ref` or a typed value.
template <class T>
concept operand = std::convertible_to<T, box_ref> &&
                  !std::is_same_v<std::remove_cvref_t<T>, std::span<const box_ref>> &&
                  !std::is_same_v<std::remove_cvref_t<T>, std::span<box_ref>> &&
                  !std::is_same_v<std::remove_cvref_t<T>, std::vector<box_ref>>;

namespace detail {

// A box has a view of its own, which need not be copied.
[[gnu::always_inline]] inline const box_ref& view_of(const box& value) { return value.view(); }
[[gnu::always_inline]] inline const box_ref& view_of(const box_ref& value) { return value; }
[[gnu::always_inline]] inline box_ref view_of(const boxable auto& value) { return value; }

/// Calls `call(std::span<const box_ref>)`.
template <class Call, class... Inputs>
[[gnu::always_inline]] inline box with_operands(Call call, Inputs&&... inputs) {
  if constexpr (sizeof...(Inputs) == 1 && (std::is_same_v<Inputs, const box&> && ...)) {
    return call(std::span<const box_ref>(&inputs.view()..., 1));
  } else {
    const std::array<box_ref, sizeof...(Inputs)> operands = {
        box_ref(std::forward<Inputs>(inputs))...};
    return call(std::span<const box_ref>(operands));
  }
}

struct provider_and_arch {
  std::string provider;
  std::string arch;

  friend bool operator<(const provider_and_arch& a, const provider_and_arch& b) {
    return a.provider != b.provider ? a.provider < b.provider : a.arch < b.arch;
  }
};

/// What a callable's kernel needs.
struct kernel_state {
  void* state = nullptr;
  bool needs_creating = false;
};

}  // namespace detail

/// A kernel that was found at run time: resolve once, call many times. Each call checks the number
/// and the types of its operands. It stays valid after its row is removed or its plugin unloaded.
class boxed_kernel {
 public:
  explicit boxed_kernel(const detail::boxed_row& row,
                        const detail::provider_and_arch* owner = nullptr)
      : row_(&row), owner_(owner), plain_key_(row.key_with_session) {}
  boxed_kernel(const detail::boxed_row& row, const detail::provider_and_arch* owner,
               std::shared_ptr<const detail::kernel_state> own)
      : row_(&row), owner_(owner), plain_key_(0), own_(std::move(own)) {}

  /// Calls a row. `op` is the op's struct, which holds the attributes.
  template <any_session Session, operand Op, operand Placement, operand... Inputs>
  [[gnu::always_inline]] box operator()(Session& session, const Op& op, const Placement& placement,
                                        Inputs&&... inputs) const {
    return detail::with_operands(
        [&](std::span<const box_ref> operands)
            __attribute__((always_inline)) { return (*this)(session, op, placement, operands); },
        std::forward<Inputs>(inputs)...);
  }

  template <any_session Session, operand Op, operand Placement>
  [[gnu::always_inline]] box operator()(Session& session, const Op& any_op,
                                        const Placement& any_placement,
                                        std::span<const box_ref> inputs) const {
    return call_in(session, detail::session_record_of<Session>, detail::view_of(any_op),
                   detail::view_of(any_placement), inputs);
  }

  /// The same for a session whose type is known only by its record. Not for callers.
  [[gnu::always_inline]] box call_in(session_base& session, const detail::session_record& caller,
                                     const box_ref& op, const box_ref& placement,
                                     std::span<const box_ref> inputs) const {
    const std::uint64_t key = detail::key_of(op.type_key(), placement.type_key(), inputs);
    if (key + caller.compiled_as.key() == plain_key_) [[likely]]
      return row_->call_exactly(&session, op.data(), placement.data(), inputs);
    return check_and_call(session, caller, op, placement, inputs);
  }

  /// The same, but operands or a session that the row cannot take are a result and no error.
  template <any_session Session>
  dispatch_result try_call(Session& session, box_ref op, box_ref placement,
                           std::span<const box_ref> inputs) const {
    std::string why = type_mismatch(op.type(), placement.type(), inputs);
    if (why.empty()) why = session_mismatch(detail::session_record_of<Session>);
    if (why.empty()) why = row_->denial(inputs);
    if (!why.empty()) return detail::wrong_operand({why});
    return {(*this)(session, op, placement, inputs)};
  }

  /// Calls a function that was added by name or number, or a kernel that a creator made.
  template <operand Placement, operand... Inputs>
    requires(!any_session<Placement>)
  box operator()(const Placement& placement, Inputs&&... inputs) const {
    const std::array<box_ref, sizeof...(Inputs)> operands = {
        box_ref(std::forward<Inputs>(inputs))...};
    return (*this)(box_ref(placement), std::span<const box_ref>(operands));
  }

  box operator()(box_ref placement, std::span<const box_ref> inputs) const {
    check(type_id(), placement.type(), inputs);
    return run(nullptr, nullptr, placement.data(), inputs);
  }

  [[nodiscard]] const row_info& info() const { return row_->info(); }
  [[nodiscard]] call_types types() const {
    return {row_->placement, {row_->inputs.begin(), row_->inputs.end()}, row_->output};
  }

  /// Those of the row's op, in order.
  template <class Info = attribute_info>
  [[nodiscard]] std::vector<Info> attributes() const {
    std::vector<Info> all;
    if (row_->op_struct == nullptr) return all;
    for (const detail::attribute_record& one : row_->op_struct->attributes)
      all.push_back({one.name, one.type, one.make_default()});
    return all;
  }

  /// The row's op struct, from its attributes in order, for a caller that cannot name its type.
  /// One that has a default may be an empty box, or be left off the end. A number of another type
  /// will do, if the attribute's type has that very number.
  template <class Ref = box_ref>
  [[nodiscard]] box make_op(std::type_identity_t<std::span<const Ref>> in_order = {}) const {
    return detail::value_or_raise(op_from(in_order));
  }
  template <class Ref = box_ref>
  dispatch_result try_make_op(std::type_identity_t<std::span<const Ref>> in_order = {}) const {
    return op_from(in_order);
  }

  /// The same from attributes by name. (Templates, so that `make_op({})` stays unambiguous.)
  template <std::same_as<named_attributes> Named>
  [[nodiscard]] box make_op(const Named& by_name) const {
    return detail::value_or_raise(op_from(by_name));
  }
  template <std::same_as<named_attributes> Named>
  dispatch_result try_make_op(const Named& by_name) const {
    return op_from(by_name);
  }

  [[nodiscard]] const detail::boxed_row& row() const { return *row_; }  ///< Not for callers.

  /// Where the open registry found it. Empty for a jump table's row.
  [[nodiscard]] std::string_view provider() const {
    return owner_ != nullptr ? owner_->provider : std::string_view();
  }
  [[nodiscard]] std::string_view arch() const {
    return owner_ != nullptr ? owner_->arch : std::string_view();
  }

 private:
  dispatch_result op_from(const auto& given) const {
    if (row_->op_struct == nullptr)
      return detail::wrong_operand({to_string(info()), " is a function, and takes no op"});
    return detail::make_op(*row_->op_struct, given);
  }

  static void raise_any(const std::string& why) {
    if (!why.empty()) detail::refuse(dispatch_fault::wrong_operand, {why});
  }

  [[gnu::noinline]] void check(type_id op, type_id placement,
                               std::span<const box_ref> inputs) const {
    raise_any(type_mismatch(op, placement, inputs));
  }

  [[nodiscard]] std::string session_mismatch(const detail::session_record& caller) const {
    const detail::session_record& wanted = *row_->session;
    // Comparing two registries takes long, and a plugin's kernel is called with the same one often.
    static thread_local constinit std::uint64_t last_allowed = 0;
    const std::uint64_t pair = detail::extend_key(wanted.mark.key(), caller.mark.key());
    if (wanted.is_that_of(caller) || pair == last_allowed) return {};
    if (const char* const why = wanted.obstacle_for(caller))
      return detail::join({"the kernel for ", to_string(info()), " needs a session of type ",
                           wanted.name, ", and gets no stand-in because ", why});
    last_allowed = pair;
    return {};
  }

  [[nodiscard]] std::string type_mismatch(type_id op, type_id placement,
                                          std::span<const box_ref> inputs) const {
    if (op == row_->op && row_->rank_for(placement, inputs).takes) return {};
    if (!row_->is_available) return to_string(info()) + detail::not_available;
    const char* const hint = (op == type_id()) == (row_->op == type_id())
                                 ? ""
                                 : "; a row takes a session and an op, and a function neither";
    const auto given =
        detail::names_of_call(op == type_id() ? info().op : op.name(), placement, inputs);
    return detail::join({"the kernel for ", to_string(info()), " was called as ",
                         detail::describe_call(given.op, given.placement, given.inputs), hint});
  }

  box run(session_base* session, const void* op, const void* placement,
          std::span<const box_ref> inputs) const {
    if (own_ == nullptr) return row_->call_boxed(session, op, placement, inputs);
    if (own_->needs_creating) {
      detail::refuse(
          dispatch_fault::wrong_operand,
          {to_string(info()), " is a creator; make its kernel with open_registry::create"});
    }
    detail::stateful_context stateful{session, own_->state};
    return row_->call_boxed(&stateful, op, placement, inputs);
  }

  /// The kernel may have been compiled for another session type, as a plugin's is.
  [[gnu::noinline]] box check_and_call(session_base& session, const detail::session_record& caller,
                                       const box_ref& attributes, const box_ref& where,
                                       std::span<const box_ref> inputs) const {
    if (detail::key_of(attributes.type_key(), where.type_key(), inputs) != row_->key ||
        !row_->is_available)
      check(attributes.type(), where.type(), inputs);
    const void* const op = attributes.data();
    const void* const placement = where.data();
    const detail::session_record& wanted = *row_->session;
    if (wanted.is_that_of(caller)) return run(&session, op, placement, inputs);
    raise_any(session_mismatch(caller));
    box result;
    auto step = [&](session_base& stand_in) { result = run(&stand_in, op, placement, inputs); };
    wanted.stand_in(
        caller.states_of != nullptr ? caller.states_of(session) : nullptr,
        [](void* closure, session_base& stand_in) {
          (*static_cast<decltype(step)*>(closure))(stand_in);
        },
        &step);
    return result;
  }

  const detail::boxed_row* row_;
  const detail::provider_and_arch* owner_;
  /// One comparison with this checks the operands, the session's type, and that there is no state.
  std::uint64_t plain_key_;
  std::shared_ptr<const detail::kernel_state> own_;
};

}  // namespace kerntab
