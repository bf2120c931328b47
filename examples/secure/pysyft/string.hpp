#pragma once

// A string, indexed and sliced as a one-axis tensor of bytes.

#include <kerntab/kerntab.hpp>
#include <kerntab/tensor/resolve_slice.hpp>
#include <string>

namespace syft {

using namespace kerntab;

// [string]
struct String {
  std::string chars;
  using kerntab_fields = fields<field<"chars", &String::chars>>;  // So that it can be encoded.
};

String slice_string(auto& /*session*/, const HostPlacement&, const SliceInfo& ranges,
                    const String& x) {
  const axis_walk walk = resolve_slice(ranges, {x.chars.size()})[0];
  String out;
  for (std::size_t i = 0; i != walk.count; ++i) out.chars += x.chars[walk[i]];
  return out;
}

String char_of(auto& /*session*/, const HostPlacement&, std::size_t axis, std::size_t index,
               const String& x) {
  if (axis != 0 || index >= x.chars.size()) throw error("the string has no such character");
  return {{x.chars[index]}};
}

String join_strings(auto& /*session*/, const HostPlacement&, const String& x, const String& y) {
  return {x.chars + y.chars};
}

// clang-format off
KERNTAB_KERNELS(StringSliceRows, Slice, (HostPlacement, (String) -> String, runtime, slice_string));
KERNTAB_KERNELS(StringIndexRows, IndexAxis, (HostPlacement, (String) -> String, runtime, char_of));
KERNTAB_KERNELS(StringAddRows, Add, (HostPlacement, (String, String) -> String, runtime, join_strings));
// clang-format on

struct StringKernels : registry<StringSliceRows, StringIndexRows, StringAddRows> {};
// [string]

}  // namespace syft
