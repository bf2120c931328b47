#include <memory>

#include "command_line.hpp"
#include "commands/commands.hpp"

namespace kerntab::cli {
namespace {

CLI::App& add_program_command(CLI::App& app, const char* name, const char* summary,
                              std::string& file, bool& unchecked) {
  CLI::App& command = *app.add_subcommand(name, summary)->group("Programs");
  command.add_option("FILE", file, "A logical or lowered program")->required();
  command.add_flag("--unchecked", unchecked,
                   "Leave out the tests in secret, so that an overflow gives a wrong result");
  return command;
}

void add_party_options(CLI::App& command, party_request& party) {
  const auto add = [&](const char* flag, const char* form, auto& target, const char* help) {
    return command.add_option(flag, target, help)
        ->type_name(form)
        ->group("As one party of several");
  };
  CLI::Option* const role = add("--role", "ROLE", party.role, "Run only this role's ops");
  role->needs(
      add("--peers", "FILE", party.peers, "One line, ROLE HOST:PORT, for each role")->needs(role));
  add("--tls", "DIR", party.tls_folder,
      "Where ca.pem, ROLE.pem and ROLE.key are, if not beside the peers file")
      ->needs(role);
  add("--run-id", "TEXT", party.run_id, "Refuse parties that were given another")->needs(role);
  add("--timeout", "SECONDS", party.timeout_seconds, "For connecting, and for a party's silence")
      ->check(CLI::Range(0.2, 1e7))
      ->capture_default_str()
      ->needs(role);
  add("--listen", "HOST:PORT", party.listen, "Listen there instead of at this role's address")
      ->needs(role);
  add("--delay", "MS", party.delay_ms, "For trials on one machine: delay each message so long")
      ->check(CLI::Range(0.0, 3.6e6))
      ->needs(role);
  add("--bandwidth", "MBIT/S", party.megabits, "For trials on one machine: limit each link")
      ->check(CLI::Range(1e-3, 1e9))
      ->needs(role);
  command.add_flag("--insecure-plaintext", party.plaintext, "Neither encrypt nor authenticate")
      ->group(role->get_group())
      ->needs(role)
      ->excludes("--tls");
  command
      .add_flag("--stats", party.stats,
                "Report what was sent, the rounds, and the time spent waiting")
      ->group(role->get_group())
      ->needs(role);
}

void add_run(CLI::App& app, char** command_line) {
  struct state : run_request {
    std::vector<std::string> named_inputs;
    party_request party;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_program_command(app, "run", "Run a program, and print its results",
                                          given->file, given->unchecked);
  add_repeated(command, "--input", "NAME=IN.npy", given->named_inputs,
               "What an Input or a Load reads");
  command
      .add_option("--out", given->folder,
                  "Write each Output and Save there as .npy, and print none")
      ->type_name("DIR");
  command
      .add_option("--max-tensor-bytes", given->max_tensor_bytes,
                  "Refuse a larger tensor; 4 GiB unless given")
      ->check(CLI::PositiveNumber);
  add_party_options(command, given->party);
  given->party.command_line = command_line;
  command.callback([given, &command] {
    given->inputs = named_values("--input", "NAME=IN.npy", given->named_inputs);
    if (command.count("--role") != 0) return party_command(*given, given->party);
    run_command(*given);
  });
}

void add_lower(CLI::App& app) {
  struct state {
    std::string file;
    std::optional<std::string> out;
    std::string format = "moose";
    bool unchecked = false;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_program_command(
      app, "lower", "Lower a program to host ops, with a Send and a Receive for each message",
      given->file, given->unchecked);
  command.add_option("-o,--out", given->out, "Write there instead of to standard output")
      ->type_name("OUT");
  command.add_option("--format", given->format, "Text, or a Graphviz picture")
      ->check(CLI::IsMember({"moose", "dot"}))
      ->capture_default_str();
  command.callback([given] {
    lower_command(given->file, given->out, given->format == "dot", given->unchecked);
  });
}

void add_check(CLI::App& app) {
  const auto given = std::make_shared<run_request>();
  add_program_command(app, "check",
                      "Report ops that have no row, the rounds, and where secrets are revealed",
                      given->file, given->unchecked)
      .callback([given] { check_command(given->file, given->unchecked); });
}

}  // namespace

void add_program_commands(CLI::App& app, char** command_line) {
  add_run(app, command_line);
  add_lower(app);
  add_check(app);
}

}  // namespace kerntab::cli
