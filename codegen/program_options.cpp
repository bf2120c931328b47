#include <memory>

#include "options.hpp"
#include "program_commands.hpp"

namespace kerntab::cli {
namespace {

CLI::App& add_program_command(CLI::App& app, const char* name, const char* summary,
                              std::string& file) {
  CLI::App& command = *app.add_subcommand(name, summary)->group("Programs");
  command.add_option("FILE", file, "A logical or lowered program")->required();
  return command;
}

void add_run(CLI::App& app) {
  struct state : run_request {
    std::vector<std::string> named_inputs;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command =
      add_program_command(app, "run", "Run a program, and print its results", given->file);
  add_repeated(command, "--input", "NAME=IN.npy", given->named_inputs,
               "What an Input or a Load reads");
  command.add_option("--out", given->folder, "Write each Output and Save there, as .npy")
      ->type_name("DIR");
  command
      .add_option("--max-tensor-bytes", given->max_tensor_bytes,
                  "Refuse a larger tensor; 4 GiB unless given")
      ->check(CLI::PositiveNumber);
  command.callback([given] {
    given->inputs = named_values("--input", "NAME=IN.npy", given->named_inputs);
    run_command(*given);
  });
}

void add_lower(CLI::App& app) {
  struct state {
    std::string file;
    std::optional<std::string> out;
    std::string format = "moose";
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_program_command(
      app, "lower", "Lower a program to host ops, with a Send and a Receive for each message",
      given->file);
  command.add_option("-o,--out", given->out, "Write there instead of to standard output")
      ->type_name("OUT");
  command.add_option("--format", given->format, "Text, or a Graphviz picture")
      ->check(CLI::IsMember({"moose", "dot"}))
      ->capture_default_str();
  command.callback([given] { lower_command(given->file, given->out, given->format == "dot"); });
}

void add_check(CLI::App& app) {
  const auto file = std::make_shared<std::string>();
  add_program_command(app, "check", "Report ops that have no row, and where secrets are revealed",
                      *file)
      .callback([file] { check_command(*file); });
}

}  // namespace

void add_program_commands(CLI::App& app) {
  add_run(app);
  add_lower(app);
  add_check(app);
}

}  // namespace kerntab::cli
