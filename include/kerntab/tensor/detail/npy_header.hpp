#pragma once

/// A .npy file starts with a magic string, a version, a length, and a Python dict of that length:
///
///     {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }

#include <bit>
#include <charconv>
#include <cstddef>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/support/detail/text.hpp>
#include <kerntab/tensor/extents.hpp>
#include <kerntab/tensor/npy_array.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace kerntab {

/// NumPy's name for the type.
constexpr std::string_view to_string(npy_type type) {
  constexpr std::string_view names[] = {"bool",   "int8",   "int16",  "int32",   "int64",  "uint8",
                                        "uint16", "uint32", "uint64", "float32", "float64"};
  return names[static_cast<std::size_t>(type)];
}

/// The longest header that a .npy file may have.
inline constexpr std::size_t max_npy_header_bytes = 65535;

namespace detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";
inline constexpr std::size_t npy_longest_preamble = 12;
/// In the order of `npy_type`: a letter for the kind, and the size in bytes.
inline constexpr std::string_view npy_codes[] = {"b1", "i1", "i2", "i4", "i8", "u1",
                                                 "u2", "u4", "u8", "f4", "f8"};

constexpr std::string_view code_of(npy_type type) {
  return npy_codes[static_cast<std::size_t>(type)];
}
constexpr std::size_t size_of(npy_type type) {
  return static_cast<std::size_t>(code_of(type)[1] - '0');
}

struct npy_header {
  npy_type type = npy_type::boolean;
  bool swap_bytes = false;
  bool fortran_order = false;
  extents shape;

  [[nodiscard]] std::size_t payload_bytes() const { return element_count(shape) * size_of(type); }
};

/// Where the dict starts and ends in a file that starts with `bytes`.
struct npy_dict_span {
  std::size_t start;
  std::size_t end;
};

inline npy_dict_span locate_npy_dict(std::string_view bytes) {
  if (bytes.starts_with("PK\3\4"))
    fail({"this is a zip archive, perhaps .npz; extract one .npy file from it"});
  if (!bytes.starts_with(npy_magic)) fail({"not a .npy file: it does not start with \\x93NUMPY"});
  const auto byte = [bytes](std::size_t i) -> std::size_t {
    if (i >= bytes.size()) fail({"the file ends before its header"});
    return static_cast<unsigned char>(bytes[i]);
  };
  if (byte(6) < 1 || byte(6) > 3 || byte(7) != 0) {
    fail({".npy format ", byte(6), ".", byte(7), " is not supported; 1.0, 2.0 and 3.0 are"});
  }
  const std::size_t start = byte(6) == 1 ? 10 : npy_longest_preamble;
  std::size_t length = 0;
  for (std::size_t i = start; i-- != 8;) length = length * 256 + byte(i);
  if (length > max_npy_header_bytes)
    fail({"the header claims ", length, " bytes, past the limit of ", max_npy_header_bytes});
  return {start, start + length};
}

class npy_dict_parser {
 public:
  explicit npy_dict_parser(std::string_view text) : rest_(text) {}

  npy_header parse() {
    std::optional<std::string_view> descr;
    std::optional<bool> fortran_order;
    std::optional<extents> shape;
    expect("{");
    each_item("}", [&] {
      const std::string_view key = string();
      expect(":");
      if (key == "descr" && !descr) {
        if (accept("[")) fail({"structured arrays are not supported"});
        descr = string();
      } else if (key == "fortran_order" && !fortran_order) {
        fortran_order = boolean();
      } else if (key == "shape" && !shape) {
        shape = tuple();
      } else {
        fail({"the header has an unknown or repeated key ", quote(key)});
      }
    });
    if (!trim(rest_).empty()) unexpected("the end of the header");
    if (!descr || !fortran_order || !shape)
      fail({"the header needs 'descr', 'fortran_order' and 'shape'"});
    const bool swap = descr->starts_with(std::endian::native == std::endian::little ? '>' : '<');
    return {type_of(*descr), swap, *fortran_order, *shape};
  }

 private:
  static npy_type type_of(std::string_view descr) {
    const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
    for (std::size_t i = 0; i != std::size(npy_codes); ++i) {
      if (code == npy_codes[i]) return static_cast<npy_type>(i);
    }
    fail({"the element type ", quote(descr),
          " is not supported; bool, float32, float64 and integers are"});
  }

  [[noreturn]] void unexpected(std::string_view wanted) const {
    fail({"malformed header: expected ", wanted, " at ", quote(trim(rest_))});
  }

  bool accept(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) unexpected(quote(token));
  }

  template <class Read>
  void each_item(std::string_view closer, Read read) {
    while (!accept(closer)) {
      read();
      if (!accept(",")) return expect(closer);
    }
  }

  std::string_view string() {
    const char mark = accept("\"") ? '"' : '\'';
    if (mark == '\'' && !accept("'")) unexpected("a string");
    const std::size_t length = rest_.find(mark);
    if (length == std::string_view::npos) unexpected("a closed string");
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length + 1);
    return text;
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) unexpected("True or False");
    return false;
  }

  extents tuple() {
    extents shape;
    expect("(");
    each_item(")", [&] {
      std::size_t length = 0;
      const auto [stop, problem] =
          std::from_chars(rest_.data(), rest_.data() + rest_.size(), length);
      if (problem != std::errc{}) unexpected("the length of an axis");
      rest_.remove_prefix(static_cast<std::size_t>(stop - rest_.data()));
      accept("L");  // Python 2 wrote long integers so.
      shape.push_back(length);
    });
    return shape;
  }

  std::string_view rest_;
};

inline npy_header parse_npy_header(std::string_view bytes) {
  const auto [start, end] = locate_npy_dict(bytes);
  if (end > bytes.size())
    fail({"the file ends inside its header, which claims ", end - start, " bytes"});
  return npy_dict_parser(bytes.substr(start, end - start)).parse();
}

/// Format 1.0, C order, this machine's byte order, padded to 64 bytes as NumPy pads it.
inline std::string write_npy_header(npy_type type, const extents& shape) {
  const std::string list = to_string(shape);
  const char* const order = size_of(type) == 1                           ? "|"
                            : std::endian::native == std::endian::little ? "<"
                                                                         : ">";
  std::string dict =
      join({"{'descr': '", order, code_of(type), "', 'fortran_order': False, 'shape': (",
            list.substr(1, list.size() - 2), shape.size() == 1 ? "," : "", "), }"});
  dict.append(63 - (10 + dict.size()) % 64, ' ').push_back('\n');
  const std::string version_and_length = {1, 0, static_cast<char>(dict.size() % 256),
                                          static_cast<char>(dict.size() / 256)};
  return join({npy_magic, version_and_length, dict});
}

}  // namespace detail
}  // namespace kerntab
