#pragma once

#include <array>
#include <cstddef>
#include <kerntab/dynamic/boxed_kernel.hpp>
#include <kerntab/dynamic/detail/compiled_rows.hpp>
#include <kerntab/dynamic/detail/miss.hpp>
#include <new>
#include <optional>
#include <span>
#include <string_view>

namespace kerntab {

namespace detail {
template <class T>
concept unboxed_result = std::is_void_v<T> || (boxable<T> && !std::is_rvalue_reference_v<T>);

}  // namespace detail

/// Rows, found by the run-time types of a call. The type does not depend on the rows, so one file
/// can define a table from `jump_table_of` and the others only declare it.
template <any_session Session>
class jump_table {
  using session_ref = detail::same_session<Session>;

 public:
  constexpr jump_table(detail::lazy_index& index, std::size_t size) : index_(&index), size_(size) {}

  /// For a linked session, it is no constant expression.
  [[nodiscard]] constexpr std::size_t size() const {
    return size_ != detail::lazy_index::uncounted ? size_ : kerntab_rows().size();
  }
  [[nodiscard]] boxed_kernel operator[](std::size_t position) const {
    return boxed_kernel(kerntab_rows()[position]);
  }

  /// The op, placement or value type of this name that some row mentions. A name that two of them
  /// share finds nothing.
  [[nodiscard]] std::optional<type_id> op_named(std::string_view name) const {
    only_one found;
    for (const detail::boxed_row& row : kerntab_rows()) found.offer(row.info().op == name, row.op);
    return found.type();
  }

  [[nodiscard]] std::optional<type_id> type_named(std::string_view name) const {
    only_one found;
    const auto offer = [&](std::string_view spelled, type_id type) {
      found.offer(spelled == name || type.name() == name, type);
    };
    for (const detail::boxed_row& row : kerntab_rows()) {
      offer(row.info().placement, row.placement);
      offer(row.info().output, row.output);
      if (row.repeated != type_id()) offer(row.repeated.name(), row.repeated);
      for (std::size_t i = 0; i != row.inputs.size(); ++i)
        offer(row.info().inputs[i], row.inputs[i]);
    }
    return found.type();
  }

  /// Nothing when there is no row, or when there are several and no output was named.
  [[nodiscard]] std::optional<boxed_kernel> find(type_id op, const call_types& types) const {
    return kernel_for(index_->get().template search<type_id>(
        op, types.placement, types.inputs, types.output ? &*types.output : nullptr));
  }

  /// The same for the operands of a call, without gathering their types first.
  template <operand Placement>
  [[nodiscard, gnu::always_inline]] std::optional<boxed_kernel> find(
      type_id op, const Placement& placement, std::span<const box_ref> inputs) const {
    return kernel_for(index_->get().search(op, detail::view_of(placement).type(), inputs, nullptr));
  }

  /// As `find`, but a miss is an error that lists the nearest rows.
  [[nodiscard]] boxed_kernel resolve(type_id op, const call_types& types) const {
    return boxed_kernel(require<type_id>(op, types.placement, types.inputs,
                                         types.output ? &*types.output : nullptr));
  }

  /// Finds the row and calls it. `op` is the op's struct, which holds the attributes.
  template <operand Op, operand Placement, operand... Inputs>
  [[gnu::always_inline]] box operator()(session_ref session, const Op& op,
                                        const Placement& placement, Inputs&&... inputs) const {
    return detail::with_operands(
        [&](std::span<const box_ref> operands)
            __attribute__((always_inline)) { return (*this)(session, op, placement, operands); },
        std::forward<Inputs>(inputs)...);
  }

  template <operand Op, operand Placement>
  [[gnu::always_inline]] box operator()(session_ref session, const Op& any_op,
                                        const Placement& any_placement,
                                        std::span<const box_ref> inputs) const {
    const box_ref& op = detail::view_of(any_op);
    const box_ref& placement = detail::view_of(any_placement);
    const detail::row_match found =
        index_->get().exactly(detail::key_of(op.type_key(), placement.type_key(), inputs));
    session_base* const caller = &session.session;
    if (found.is_one_row()) [[likely]]
      return found.row->call_exactly(caller, op.data(), placement.data(), inputs);
    return require(op.type(), placement.type(), inputs, nullptr)
        .call_boxed(caller, op.data(), placement.data(), inputs);
  }

  /// The same, but a call that has no row, or that its row cannot take, is a result and no error.
  dispatch_result try_call(session_ref session, box_ref op, box_ref placement,
                           std::span<const box_ref> inputs) const {
    const detail::row_match found =
        index_->get().search(op.type(), placement.type(), inputs, nullptr);
    if (found.is_one_row())
      return boxed_kernel(*found.row).try_call(session.session, op, placement, inputs);
    return miss(detail::names_of_call(op.type().name(), placement.type(), inputs), found.ambiguous);
  }

  /// Calls the row whose output is `Output`, which is returned without a box. That may be `void` or
  /// `T&`.
  template <detail::unboxed_result Output, operand Op, operand Placement, operand... Inputs>
  [[gnu::always_inline]] Output as(session_ref session, const Op& op, const Placement& placement,
                                   Inputs&&... inputs) const {
    using detail::view_of;
    if constexpr (!std::is_reference_v<Output>) {
      std::uint64_t key =
          detail::extend_key(detail::op_with_output(view_of(op).type_key(), type_of<Output>),
                             view_of(placement).type_key());
      (..., (key = detail::extend_key(key, view_of(inputs).type_key())));
      const detail::call_index* const index = index_->if_built();
      const auto* const cell = index != nullptr ? index->direct_call(key) : nullptr;
      if (cell != nullptr) [[likely]] {
        using call =
            detail::direct_call<std::remove_const_t<Output>, detail::address_for<Inputs>...>;
        return reinterpret_cast<call>(cell->value)(&session.session, view_of(op).data(),
                                                   view_of(placement).data(),
                                                   view_of(inputs).data()...);
      }
    }
    return as_any_row<Output>(session.session, op, placement, std::forward<Inputs>(inputs)...);
  }

  // Not for callers. The first is for code that is compiled once for all session types.
  [[nodiscard]] jump_table<session_base> kerntab_untyped() const { return {*index_, size_}; }
  [[nodiscard]] std::span<const detail::table_source> kerntab_tables() const {
    return index_->tables();
  }
  [[nodiscard]] std::span<const detail::boxed_row> kerntab_rows() const {
    return index_->get().rows();
  }

 private:
  class only_one {
   public:
    void offer(bool matches, type_id type) {
      if (!matches) return;
      is_shared_ = is_shared_ || (type_ && *type_ != type);
      type_ = type;
    }
    [[nodiscard]] std::optional<type_id> type() const { return is_shared_ ? std::nullopt : type_; }

   private:
    std::optional<type_id> type_;
    bool is_shared_ = false;
  };

  static std::optional<boxed_kernel> kernel_for(detail::row_match found) {
    if (!found.is_one_row()) return std::nullopt;
    return std::optional<boxed_kernel>(std::in_place, *found.row);
  }

  /// `as` for a row that has no direct call, and for the first call of all.
  template <class Output, class Op, class Placement, class... Inputs>
  [[gnu::noinline]] Output as_any_row(Session& session, const Op& any_op,
                                      const Placement& any_placement, Inputs&&... given) const {
    const box_ref op = any_op;
    const box_ref placement = any_placement;
    const std::array<box_ref, sizeof...(Inputs)> operands = {
        box_ref(std::forward<Inputs>(given))...};
    const std::span<const box_ref> inputs = operands;
    constexpr detail::output_form form = detail::form_of_output<Output>;
    const detail::row_match found =
        index_->get().search(op.type(), placement.type(), inputs, &type_of<Output>, form);
    const detail::boxed_row& row =
        found.is_one_row() ? *found.row
                           : require(op.type(), placement.type(), inputs, &type_of<Output>);
    const auto call_into = [&](void* out) {
      row.call_into(out, static_cast<session_base*>(&session), op.data(), placement.data(), inputs);
    };
    if constexpr (std::is_void_v<Output>) {
      call_into(nullptr);
    } else {
      using value = std::remove_cvref_t<Output>;
      if (row.gives != detail::output_form::value &&
          (form != detail::output_form::reference || row.gives == form)) {
        void* referent = nullptr;
        call_into(static_cast<void*>(&referent));
        if constexpr (std::is_reference_v<Output>) {
          return *static_cast<value*>(referent);
        } else {
          return box_ref(*static_cast<const value*>(referent)).take<value>();
        }
      }
      if constexpr (std::is_reference_v<Output>) {
        detail::refuse(dispatch_fault::wrong_operand,
                       {to_string(row.info()), " gives no such reference"});
      } else {
        alignas(value) unsigned char memory[sizeof(value)];
        call_into(memory);
        struct destroyer {
          value* made;
          ~destroyer() { made->~value(); }
        } const result{std::launder(reinterpret_cast<value*>(memory))};
        return std::move(*result.made);
      }
    }
  }

  template <detail::type_or_value Operand>
  [[gnu::noinline]] const detail::boxed_row& require(type_id op, type_id placement,
                                                     std::span<const Operand> inputs,
                                                     const type_id* wanted) const {
    const detail::row_match found = index_->get().search(op, placement, inputs, wanted);
    if (!found.is_one_row())
      detail::raise_fault(
          miss(detail::names_of_call(op.name(), placement, inputs, wanted), found.ambiguous));
    return *found.row;
  }

  [[gnu::cold]] dispatch_result miss(const detail::call_names& call, bool ambiguous) const {
    detail::nearest_rows nearest(call.view());
    for (const detail::boxed_row& row : kerntab_rows()) detail::offer_row(nearest, row);
    return detail::no_row(nearest, ambiguous);
  }

  detail::lazy_index* index_;
  std::size_t size_;
};

/// The jump table over `Kernels`, which are all of the session's rows unless a subset is given.
/// Naming it compiles those rows' kernels and whatever they call, unless the session is linked.
template <any_session Session, kernel_set Kernels = typename Session::kernels>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr jump_table<Session> jump_table_of{
    detail::index_of_rows<Session, Kernels>, detail::compiled_rows_t<Session, Kernels>::count()};

}  // namespace kerntab
