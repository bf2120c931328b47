#pragma once

#include <kerntab/table/macros.hpp>
#include <kerntab/values/logical.hpp>
#include <type_traits>

namespace kerntab {

// Sharing is built from these ops, and their own logical rows are built from sharing. Declaring
// them here, apart from their tables, breaks that circle.

/// The value, on the op's placement.
KERNTAB_OP(Identity, identity);

/// The shape of a tensor. In rows and programs it is called Shape, which in C++ is a value type.
KERNTAB_OP(ShapeOp, shape_of);
template <class = void>
name_tag<named::Shape> kerntab_name(std::type_identity<ShapeOp>);

/// Elementwise, with NumPy's broadcasting. Rings wrap.
KERNTAB_OP(Add, add);
KERNTAB_OP(Sub, sub);
KERNTAB_OP(Xor, bit_xor);
KERNTAB_OP(And, bit_and);

/// The same numbers as another element type. Always called with `.as<>`.
KERNTAB_OP(Cast, cast);

}  // namespace kerntab
