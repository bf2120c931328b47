#pragma once

/// Where the values of a program begin and end. To run these ops eagerly, a session needs the
/// members that `program_session` has. A host's fixed-point numbers come and go as float64, or as
/// int64 where they have no fractional bits.

#include <kerntab/kernels/input_output.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/conversion.hpp>
#include <optional>
#include <string>
#include <type_traits>

namespace kerntab {

// Input and Load are always called with `.as<>`.

/// A value from the caller.
KERNTAB_OP(Input, input, (std::string, arg_name));

/// What the role has stored under a key. The second input, a query, must be empty.
KERNTAB_OP(Load, load);

/// The same two for a `Tensor`, whose element type a program gives in the signature.
KERNTAB_OP(InputTensor, input_tensor, (std::string, arg_name), (dtype, type));
KERNTAB_OP(LoadTensor, load_tensor, (dtype, type));
template <class = void>
name_tag<name_text<"Input">> kerntab_name(std::type_identity<InputTensor>);
template <class = void>
name_tag<name_text<"Load">> kerntab_name(std::type_identity<LoadTensor>);

/// Input of fixed-point shares that the parties have already. It must be told their precision.
KERNTAB_OP(InputShares, input_shares, (std::string, arg_name),
           (std::optional<std::uint32_t>, integral_precision),
           (std::optional<std::uint32_t>, fractional_precision));
template <class = void>
name_tag<name_text<"Input">> kerntab_name(std::type_identity<InputShares>);

/// Gives a value to the caller. In a program, the op's name stands in for an absent tag.
KERNTAB_OP(Output, output, (std::optional<std::string>, tag));

/// Stores its second input for the role, under the key that is its first.
KERNTAB_OP(Save, save);

template <>
inline constexpr bool hands_over<Output> = true;

}  // namespace kerntab

namespace kerntab::detail::ops {

template <class T>
T host_input(auto& session, const HostPlacement& host, const std::string& name) {
  if constexpr (std::same_as<T, HostUnit>) {
    return {host, {}};  // There is only the one, so nobody need give it.
  } else {
    return read_input<T>(session, host, name);
  }
}

template <class T>
T host_load(auto& session, const HostPlacement& host, const HostString& key,
            const HostString& query) {
  if (!query.value().empty()) fail({"the query must be empty, but is ", quote(query.value())});
  if constexpr (requires { storage_of(session)->template load<T>(host, key.value()); }) {
    if (auto* const storage = storage_of(session))
      return storage->template load<T>(host, key.value());
  }
  fail({"this session has no storage, so nothing is under ", quote(key.value())});
}

/// `make_tensor`, for numbers that come from outside.
auto read_tensor(auto& session, const HostPlacement& host, const dtype& type, const auto& read) {
  if (type.is_fixed() && holds_integers(type.bits))
    return encoded_tensor(session, host, type, read(std::type_identity<HostInt64Tensor>{}));
  return make_tensor(session, host, type, read);
}

auto tensor_input(auto& session, const HostPlacement& host, const std::string& name,
                  const dtype& type) {
  return read_tensor(session, host, type, [&]<class T>(std::type_identity<T>) {
    return input.as<T>(session, host, name);
  });
}

auto tensor_load(auto& session, const HostPlacement& host, const dtype& type, const auto& key,
                 const auto& query) {
  return read_tensor(session, host, type, [&]<class T>(std::type_identity<T>) {
    return load.as<T>(session, host, key, query);
  });
}

/// A `T` on a `Placement`. `read(std::type_identity<Part>{})` gives the host tensor or the shares
/// inside it.
template <class T, class Placement, class Session, class Read>
value_t<Session, T> built_from(Session& session, const Placement& placement, Read read) {
  constexpr bool on_a_host = std::is_same_v<Placement, HostPlacement>;
  if constexpr (logical_value<T>) {
    using held = std::conditional_t<on_a_host, mp::mp_front<T>, mp::mp_back<T>>;
    return logical_t<Session, T>(built_from<held>(session, placement, read));
  } else if constexpr (host_fixed<T>) {
    constexpr precision bits = usual_precision<T>;
    return fixedpoint_encode.as<T>(session, placement, bits.integral, bits.fractional,
                                   read(std::type_identity<HostFloat64Tensor>{}));
  } else if constexpr (requires(const T& x) { x.child(); }) {
    using opened = typename T::template rebind<Session::template value>;
    return opened(
        read(std::type_identity<std::remove_cvref_t<decltype(std::declval<T>().child())>>{}));
  } else {
    return read(std::type_identity<T>{});
  }
}

template <class T, class Session>
auto input_by_parts(Session& session, const HostPlacement& host, const std::string& name) {
  return built_from<T>(session, host, [&]<class Part>(std::type_identity<Part>) {
    return input.as<Part>(session, host, name);
  });
}

/// Each party reads its two shares, as NAME/ROLE/shareJ.
template <class T, class Session>
auto input_by_parts(Session& session, const ReplicatedPlacement& placement,
                    const std::string& name) {
  return built_from<T>(
      session, placement,
      [&]<class Part>(std::type_identity<Replicated<Part>>) -> value_t<Session, Replicated<Part>> {
        return Replicated(placement, [&](std::size_t party, std::size_t slot) {
          const HostPlacement host = placement.host(party);
          return input.as<Part>(
              session, host, join({name, "/", host.owner().name(), "/share", (party + slot) % 3}));
        });
      });
}

template <class Ring>
auto fixed_input(auto& session, const ReplicatedPlacement& placement, const std::string& name,
                 std::optional<std::uint32_t> integral, std::optional<std::uint32_t> fractional) {
  const precision bits = told_precision(integral, fractional, ring_width<Ring>);
  return ops::from_outside(session, input.as<Replicated<Ring>>(session, placement, name), bits);
}

template <class Session>
auto shared_tensor_input(Session& session, const ReplicatedPlacement& placement,
                         const std::string& name, const dtype& type) {
  if (!type.is_fixed()) fail({"an Input of shares gives a Tensor of fixed-point numbers only"});
  const auto read = [&]<class T>(std::type_identity<T>) {
    return inside<Session, Tensor>(
        input_shares.as<T>(session, placement, name, type.bits.integral, type.bits.fractional));
  };
  return type.kind == dtype_kind::fixed64 ? read(std::type_identity<ReplicatedFixed64Tensor>{})
                                          : read(std::type_identity<ReplicatedFixed128Tensor>{});
}

template <class T>
auto load_by_parts(auto& session, const HostPlacement& host, const auto& key, const auto& query) {
  return built_from<T>(session, host, [&]<class Part>(std::type_identity<Part>) {
    return load.as<Part>(session, host, key, query);
  });
}

/// What leaves a host holds only the elements in view.
template <class T>
T departing(auto& session, const HostPlacement& host, const T& x) {
  if constexpr (host_tensor<T>) {
    return {host, x.copy()};
  } else {
    return identity(session, host, x);
  }
}

template <class T>
T host_output(auto& session, const HostPlacement& host, const std::optional<std::string>& tag,
              const T& x) {
  return write_output(session, host, tag, departing(session, host, x));
}

HostUnit host_save(auto& session, const HostPlacement& host, const HostString& key, const auto& x) {
  if constexpr (requires { storage_of(session)->save(host, key.value(), x); }) {
    if (auto* const storage = storage_of(session)) {
      storage->save(host, key.value(), departing(session, host, x));
      return {host, {}};
    }
  }
  fail({"this session has no storage"});
}

/// `write` of a host's tensor as it leaves a program.
template <class T>
auto write_plain(auto& session, const HostPlacement& host, const T& x, const auto& write) {
  if constexpr (host_fixed<T>) {
    if (holds_integers(dtype_of(x).bits))
      return write(convert_on<HostInt64Tensor>(session, host, x));
    return write(convert_on<HostFloat64Tensor>(session, host, x));
  } else {
    return write(x);
  }
}

template <class Session, class... Alternatives>
auto tensor_output(Session& session, const HostPlacement& host,
                   const std::optional<std::string>& tag, const OneOf<Alternatives...>& tensor) {
  return with_host_tensor(session, host, tensor, [&](const auto& x) {
    write_plain(session, host, x, [&](const auto& plain) { output(session, host, tag, plain); });
    return inside<Session, Tensor>(identity(session, host, x));
  });
}

/// `x`, or a refusal where float64 would change it by a whole number, so that a Load would.
template <class Ring>
Fixed<Ring> kept_by_floats(auto& session, const HostPlacement& host, const Fixed<Ring>& x) {
  const unsigned fractional = x.precision().fractional;
  constexpr unsigned width = width_under<Ring>();
  if (holds_integers(x.precision()) || bounded_bits(x) <= 53 + fractional) return x;
  const auto again =
      nearest_ring<row_value_t<Ring>>(session, decode_into<HostFloat64Tensor>(session, host, x),
                                      fractional, width - 1 - fractional, decimal_use::number);
  const Ring twice_lost = shl(session, host, 1, sub(session, host, x.child(), again));
  return ops::with_elements(
      x, math::within(
             session, host, (uint128{3} << fractional) / 2,
             "a number has more digits than the float64 that it is saved as; to keep integers "
             "exact, use a precision with no fractional bits",
             twice_lost, x.child()));
}

template <class... Alternatives>
auto tensor_save(auto& session, const HostPlacement& host, const auto& key,
                 const OneOf<Alternatives...>& tensor) {
  const auto write = [&](const auto& plain) { return save(session, host, key, plain); };
  return with_host_tensor(session, host, tensor, [&]<class T>(const T& x) {
    if constexpr (host_fixed<T>) {
      return write_plain(session, host, kept_by_floats(session, host, structure_of(x)), write);
    } else {
      return write(x);
    }
  });
}

template <class T>
concept leaves_as_tensor = logical_value<T> || requires(const T& x) { x.precision(); };

template <class Session, leaves_as_tensor T>
auto output_by_parts(Session& session, const HostPlacement& host,
                     const std::optional<std::string>& tag, const T& x) {
  auto here = identity(session, host, x);
  output(session, host, tag, inside<Session, Tensor>(here));
  return here;
}

template <class Session>
auto save_by_parts(Session& session, const HostPlacement& host, const auto& key,
                   const leaves_as_tensor auto& x) {
  return save(session, host, key, inside<Session, Tensor>(x));
}

// clang-format off
using NarrowIntegers = mp::mp_remove<Integers, HostInt64Tensor>;
using OtherStored = mp::mp_push_back<NarrowIntegers, HostUnit, HostSeed, HostPrfKey>;
using Unpacked = types<HostFixed64Tensor, HostFixed128Tensor, BooleanTensor, Float32Tensor, Float64Tensor, Uint64Tensor>;
using HostInputs = types<HostFixed64Tensor, HostFixed128Tensor, HostBitArray64, HostBitArray128, HostBitArray224, Float32Tensor,
                         Float64Tensor, HostAesKey, AesKey, HostFixed128AesTensor, Fixed128AesTensor, AesTensor>;
using SharedInputs = types<ReplicatedBitTensor, ReplicatedRing64Tensor, ReplicatedRing128Tensor, ReplicatedBitArray64, ReplicatedBitArray128, ReplicatedBitArray224, ReplicatedAesKey, AesKey>;

KERNTAB_FAMILY(HostInput, Input, ((T, StoredValues)), (HostPlacement, () -> T, runtime, read_input<T>));
KERNTAB_FAMILY(OtherInput, Input, ((T, OtherStored)), (HostPlacement, () -> T, runtime, host_input<T>));
KERNTAB_FAMILY(PackedInput, Input, ((T, HostInputs)), (HostPlacement, () -> T, concrete, input_by_parts<T>));
KERNTAB_FAMILY(SharedInput, Input, ((T, SharedInputs)), (ReplicatedPlacement, () -> T, concrete, input_by_parts<T>));
KERNTAB_FAMILY(FixedInput, InputShares, ((R, Rings)), (ReplicatedPlacement, () -> SharedFixed<R>, concrete, fixed_input<R>));
KERNTAB_KERNELS(SharedTensorInput, InputTensor, (ReplicatedPlacement, () -> Tensor, concrete, shared_tensor_input));
KERNTAB_KERNELS(TensorInput, InputTensor, (HostPlacement, () -> Tensor, concrete, tensor_input));

KERNTAB_FAMILY(HostLoad, Load, ((T, StoredValues)), (HostPlacement, (HostString, HostString) -> T, runtime, host_load<T>));
KERNTAB_FAMILY(OtherLoad, Load, ((T, OtherStored)), (HostPlacement, (HostString, HostString) -> T, runtime, host_load<T>));
KERNTAB_FAMILY(PackedLoad, Load, ((T, Unpacked)), (HostPlacement, (HostString, HostString) -> T, hybrid, load_by_parts<T>));
KERNTAB_KERNELS(TensorLoad, LoadTensor, (HostPlacement, (HostString, HostString) -> Tensor, hybrid, tensor_load));

KERNTAB_FAMILY(HostOutput, Output, ((T, HostValues)), (HostPlacement, (T) -> T, runtime, host_output));
KERNTAB_FAMILY(OtherOutput, Output, ((T, NarrowIntegers)), (HostPlacement, (T) -> T, runtime, host_output));
KERNTAB_FAMILY(PackedOutput, Output, ((T, Unpacked)), (HostPlacement, (T) -> T, concrete, output_by_parts));
KERNTAB_KERNELS(LogicalOutput, Output,
  (HostPlacement, (Shape) -> Shape, concrete, on_placed<Output>),
  (HostPlacement, (Tensor) -> Tensor, concrete, tensor_output));

KERNTAB_FAMILY(HostSave, Save, ((T, StoredValues)), (HostPlacement, (HostString, T) -> HostUnit, runtime, host_save));
KERNTAB_FAMILY(OtherSave, Save, ((T, OtherStored)), (HostPlacement, (HostString, T) -> HostUnit, runtime, host_save));
KERNTAB_FAMILY(PackedSave, Save, ((T, Unpacked)), (HostPlacement, (HostString, T) -> HostUnit, hybrid, save_by_parts));
KERNTAB_KERNELS(TensorSave, Save, (HostPlacement, (HostString, Tensor) -> HostUnit, hybrid, tensor_save));

KERNTAB_KERNELS(WholeInput, Input, (HostPlacement, () -> HostInt64Tensor, runtime, host_input<HostInt64Tensor>));
KERNTAB_KERNELS(WholeLoad, Load, (HostPlacement, (HostString, HostString) -> HostInt64Tensor, runtime, host_load<HostInt64Tensor>));
KERNTAB_KERNELS(WholeOutput, Output, (HostPlacement, (HostInt64Tensor) -> HostInt64Tensor, runtime, host_output));
KERNTAB_KERNELS(WholeSave, Save, (HostPlacement, (HostString, HostInt64Tensor) -> HostUnit, runtime, host_save));
// clang-format on

using builtin_io = deferred<WholeInput, WholeLoad, WholeOutput, WholeSave>;
using math_io =
    lazy_registry<OtherInput, PackedInput, SharedInput, FixedInput, SharedTensorInput, OtherLoad,
                  PackedLoad, OtherOutput, PackedOutput, OtherSave, PackedSave>;

}  // namespace kerntab::detail::ops

namespace kerntab {

struct InputRows : lazy_table_of<Input, detail::ops::HostInput> {};
struct InputTensorRows : lazy_table_of<InputTensor, detail::ops::TensorInput> {};
struct LoadRows : lazy_table_of<Load, detail::ops::HostLoad> {};
struct LoadTensorRows : lazy_table_of<LoadTensor, detail::ops::TensorLoad> {};
struct OutputRows : lazy_table_of<Output, detail::ops::HostOutput, detail::ops::LogicalOutput> {};
struct SaveRows : lazy_table_of<Save, detail::ops::HostSave, detail::ops::TensorSave> {};

}  // namespace kerntab
