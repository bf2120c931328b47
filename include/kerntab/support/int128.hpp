#pragma once

namespace kerntab {

/// Integers of 128 bits, which only a 64-bit target has.
__extension__ using uint128 = unsigned __int128;
__extension__ using int128 = __int128;

}  // namespace kerntab
