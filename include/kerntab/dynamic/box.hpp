#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/type_id.hpp>
#include <kerntab/table/detail/arguments.hpp>
#include <new>
#include <type_traits>
#include <utility>

namespace kerntab {

class box;
class box_ref;

namespace detail {

/// A type that is known to fit inside a box, and its key.
struct small_value {
  type_id type;
  std::uint64_t key;
};

}  // namespace detail

/// Any object other than a box. Arrays are left out, because a literal is rarely the type meant.
template <class T>
concept boxable =
    !std::is_same_v<std::remove_cvref_t<T>, box> &&
    !std::is_same_v<std::remove_cvref_t<T>, box_ref> && !std::is_array_v<std::remove_cvref_t<T>> &&
    std::is_object_v<std::remove_cvref_t<T>>;

/// An operand of a run-time call: a box or a typed value, viewed without a copy. Like a
/// `string_view`, it must not outlive what it views.
class box_ref {
 public:
  box_ref() = default;
  box_ref(const box& value);
  box_ref(box& value);
  box_ref(box&& value);

  template <boxable T>
  box_ref(T&& value)
      : type_(type_of<T>),
        key_(type_of<T>.key()),
        data_(const_cast<void*>(static_cast<const void*>(__builtin_addressof(value)))),
        access_(std::is_const_v<std::remove_reference_t<T>> ? access::read
                : std::is_reference_v<T>                    ? access::change
                                                            : access::take) {}

  [[nodiscard]] type_id type() const { return type_; }
  [[nodiscard]] const void* data() const { return data_; }
  [[nodiscard]] std::uint64_t type_key() const { return key_; }  ///< Not for callers.

  template <class T>
  [[nodiscard]] const T* get_if() const {
    return key_ == type_of<T>.key() ? static_cast<const T*>(data_) : nullptr;
  }

  template <class T>
  [[nodiscard]] const T& get() const {
    if (key_ != type_of<T>.key()) wrong_type(type_of<T>);
    return *static_cast<const T*>(data_);
  }

  /// The value: moved out of a temporary, and otherwise copied.
  template <class T>
  [[nodiscard]] T take() const {
    const T& value = get<T>();
    if (access_ == access::take) return std::move(*static_cast<T*>(data_));
    if constexpr (box_can_copy<T>) {
      return value;
    } else {
      cannot_copy();
    }
  }

  [[nodiscard]] bool is_takeable() const {
    return access_ == access::take || type_.record().copy != nullptr;
  }

  [[nodiscard]] bool is_temporary() const { return access_ == access::take; }

  /// Whether it views a non-const lvalue or a non-const box, as a `mut` input needs.
  [[nodiscard]] bool is_changeable() const { return access_ == access::change; }

  /// The result of the value's `placement()`.
  [[nodiscard]] box placement() const;

 private:
  friend class box;

  box_ref(detail::small_value held, void* data) : type_(held.type), key_(held.key), data_(data) {}

  [[noreturn, gnu::cold]] void wrong_type(type_id wanted) const {
    detail::refuse(dispatch_fault::wrong_operand,
                   {"expected a ", wanted.name(), ", but the box holds a ", type_.name()});
  }
  [[noreturn, gnu::cold]] void cannot_copy() const {
    detail::refuse(dispatch_fault::wrong_operand, {detail::needs_temporary(type_.name(), false)});
  }

  enum class access : unsigned char { read, change, take };

  type_id type_;
  std::uint64_t key_ = type_id().hash();
  void* data_ = nullptr;
  access access_ = access::read;
  /// What the box whose view this is may do with the object, where `take` means that it owns it.
  /// It is here so that one store sets both.
  access held_ = access::take;
};

/// Owns one value of any type: a tensor, a placement, or an op with its attributes. Values of up to
/// 32 bytes need no allocation. A move-only value is fine until the box is copied, which is an
/// error. The one box that owns nothing is the result of a row that gives `T&`, or a `const T&`
/// that cannot be copied. It refers to that object, and a copy of it owns a copy of the object.
/// Assigning it to a box keeps that box's old value alive, since the object may be a part of that.
class box {
 public:
  box() = default;

  template <boxable T>
  box(T&& value)
      : box(type_of<T>,
            [&](void* to) { ::new (to) std::remove_cvref_t<T>(std::forward<T>(value)); }) {}

  /// `construct(memory)` must make an object of `type` there, or throw.
  template <class Construct>
  [[gnu::always_inline]] box(type_id type, Construct construct) {
    const detail::type_record& record = type.record();
    if (record.fits_inline) {
      construct(view_.data_ = buffer_);
    } else if (record.referent != nullptr) {
      construct(static_cast<void*>(&view_.data_));
      view_.held_ = record.is_const_reference ? box_ref::access::read : box_ref::access::change;
      kept_ = nullptr;
      type = type_id(*record.referent);
    } else {
      heap_memory memory(record);
      construct(memory.address);
      view_.data_ = std::exchange(memory.address, nullptr);
    }
    view_.type_ = type;
    view_.key_ = type.key();
  }

  template <class Construct>
  [[gnu::always_inline]] box(detail::small_value held, Construct construct) : view_(held, buffer_) {
    construct(buffer_);
  }

  box(const box& other) : box(other.type(), [&](void* to) { other.copy_into(to); }) {}
  box(box&& other) noexcept { adopt(other); }
  box& operator=(box other) {
    if (other.is_reference()) {
      if (other.view_.data_ == view_.data_ && other.type() == type() && !is_reference())
        return *this;
      other.keep_alive(*this);
    }
    reset();
    adopt(other);
    return *this;
  }
  ~box() {
    if (record().needs_cleanup || is_reference()) clean_up();
  }

  [[nodiscard]] type_id type() const { return view_.type_; }
  [[nodiscard]] bool has_value() const { return type() != type_id(); }

  template <class T>
  [[nodiscard]] const T* get_if() const {
    return view_.get_if<T>();
  }
  template <class T>
  [[nodiscard]] const T& get() const& {
    return view_.get<T>();
  }
  template <class T>
  [[nodiscard]] T get() && {
    return box_ref(std::move(*this)).take<T>();
  }

  /// Whether it holds a reference to an object that it does not own.
  [[nodiscard]] bool is_reference() const { return view_.held_ != box_ref::access::take; }

  [[nodiscard]] const box_ref& view() const { return view_; }

  void reset() noexcept {
    if (record().needs_cleanup || is_reference()) clean_up();
    view_ = {};
  }

 private:
  struct heap_memory {
    explicit heap_memory(const detail::type_record& of) : record(&of), address(allocate(of)) {}
    heap_memory(const heap_memory&) = delete;
    heap_memory& operator=(const heap_memory&) = delete;
    ~heap_memory() {
      if (address != nullptr) release(*record, address);
    }

    const detail::type_record* record;
    void* address;
  };

  static bool overaligned(const detail::type_record& record) {
    return record.alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__;
  }
  static void* allocate(const detail::type_record& record) {
    if (overaligned(record)) return operator new(record.size, std::align_val_t{record.alignment});
    return operator new(record.size);
  }
  // Out of line, or g++ warns that it might be given the inline buffer.
  [[gnu::noinline]] static void release(const detail::type_record& record, void* address) {
    // Not `?:`, for which clang 19 runs both deletes.
    if (overaligned(record)) {
      operator delete(address, std::align_val_t{record.alignment});
    } else {
      operator delete(address);
    }
  }

  [[nodiscard]] const detail::type_record& record() const { return view_.type_.record(); }

  struct kept_value;
  void keep_alive(box& old);
  void drop_kept() noexcept;

  void copy_into(void* to) const {
    if (!has_value()) return;
    if (record().copy == nullptr) view_.cannot_copy();
    record().copy(to, view_.data_);
  }

  void clean_up() noexcept {
    if (is_reference()) return drop_kept();
    if (record().destroy != nullptr) record().destroy(view_.data_);
    if (!record().fits_inline) release(record(), view_.data_);
  }

  void adopt(box& other) noexcept {
    view_ = other.view_;
    if (is_reference()) {
      kept_ = other.kept_;
    } else if (record().fits_inline) {
      view_.data_ = buffer_;
      if (record().move != nullptr) {
        record().move(buffer_, other.buffer_);
        other.clean_up();
      } else {
        std::memcpy(buffer_, other.buffer_, record().size);
      }
    }
    other.view_ = {};
  }

  box_ref view_;
  union {
    alignas(std::max_align_t) unsigned char buffer_[detail::inline_box_bytes];
    kept_value* kept_;  ///< For a reference: values that it may point into.
  };
};

struct box::kept_value {
  box value;
  kept_value* next;
};

/// In `x = part_of(x)`, the reference is into the value that it replaces.
inline void box::keep_alive(box& old) {
  if (old.is_reference()) {
    kept_value** end = &kept_;
    while (*end != nullptr) end = &(*end)->next;
    *end = std::exchange(old.kept_, nullptr);
  } else if (old.has_value()) {
    const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(view_.data_) -
                                  reinterpret_cast<std::uintptr_t>(old.view_.data_);
    kept_ = new kept_value{std::move(old), kept_};
    if (const box& moved = kept_->value; offset < moved.record().size)
      view_.data_ = static_cast<char*>(moved.view_.data_) + offset;
  }
}

[[gnu::cold, gnu::noinline]] inline void box::drop_kept() noexcept {
  while (kept_ != nullptr) delete std::exchange(kept_, kept_->next);
}

inline box_ref::box_ref(const box& value) : box_ref(value.view()) {}
inline box_ref::box_ref(box& value) : box_ref(value.view()) {
  access_ = held_ == access::read ? access::read : access::change;
}
inline box_ref::box_ref(box&& value) : box_ref(value.view()) { access_ = held_; }

inline box box_ref::placement() const {
  const detail::type_record& record = type_.record();
  if (record.placement == nullptr)
    detail::refuse(dispatch_fault::wrong_operand, {"a ", type_.name(), " has no placement()"});
  return {type_id(*record.placement_type), [&](void* to) { record.placement(to, data_); }};
}

}  // namespace kerntab
