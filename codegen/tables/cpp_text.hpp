#pragma once

/// The only ways in which text from a table or an option reaches generated C++.

#include <string>
#include <string_view>

namespace kerntab::cli {

bool is_keyword(std::string_view word);

/// Whether a header of the C or C++ library that generated code may include defines it as a macro.
bool is_standard_macro(std::string_view word);
/// A macro of the standard or of the system that would replace a call of that name.
bool cannot_be_called(std::string_view word);

// Each of these gives its text in normal form, or raises an error that says why it is not C++.
std::string checked_type(std::string_view text);
std::string checked_output(std::string_view text);
std::string checked_name(std::string_view text);
std::string checked_namespace(std::string_view text);
/// With its quotes or angle brackets.
std::string checked_include(std::string_view text);

/// A whole line of comment.
std::string comment(std::string_view text);

/// "aten_add_out" for "aten::add.out".
std::string identifier_for(std::string_view op_name);

/// "index_axis" for "IndexAxis".
std::string snake_case(std::string_view name);

}  // namespace kerntab::cli
