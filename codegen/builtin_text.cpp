#include "builtin.hpp"

template kerntab::program kerntab::parse_program<kerntab::builtin>(std::string_view, std::string);
