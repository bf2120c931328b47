#pragma once

/// One fuzz target per parser. Each takes any bytes. It may raise `kerntab::error`, and raises
/// `std::logic_error` when something that it read does not survive being written and read again.

#include <map>
#include <string>
#include <string_view>

namespace fuzz {

using target = void (*)(std::string_view bytes);

/// By the name of the folder in inputs/.
const std::map<std::string, target>& targets();

/// False when the bytes were refused.
bool accepts(target parse, std::string_view bytes);

}  // namespace fuzz
