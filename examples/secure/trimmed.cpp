// Runs a program with only the rows that `kerntab select` picked for it.

#include <iostream>
#include <kerntab/program.hpp>
#include <kerntab/values/print.hpp>

#include "selected.hpp"

int main(int argc, char** argv) try {
  using namespace kerntab;
  if (argc != 2) throw error("usage: trimmed PROGRAM.moose");
  // [run]
  program_session<builtin> session;
  session.inputs["x"] = HostFloat64Tensor(HostPlacement("alice"), {{1, 2}, {3, 4}});
  run_program(read_program<generated::Selected>(argv[1]), session,
              jump_table_of<program_session<builtin>, generated::Selected>);
  // [run]
  std::cout << session.results.at(0).value.get<HostFloat64Tensor>() << '\n';  // [4. 2.]
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
