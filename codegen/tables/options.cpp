#include <memory>

#include "command_line.hpp"
#include "tables/commands.hpp"
#include "tables/cpp_text.hpp"
#include "tables/syntax.hpp"

namespace kerntab::cli {
namespace {

constexpr const char* table_files = "Table files or Rust sources; without any, the built-in rows";

/// Replaces an option's value with `check(value)`, whose error is bad usage.
CLI::Validator checked_by(std::string (*check)(std::string_view)) {
  return {[check](std::string& value) -> std::string {
            try {
              value = check(value);
              return "";
            } catch (const error& failure) {
              return failure.what();
            }
          },
          ""};
}

std::string checked_mapping(std::string_view pair) {
  const std::size_t cut = pair.find('=');
  if (cut == std::string_view::npos) detail::fail({"expected NAME=TYPE, but got ", quote(pair)});
  const std::string name = read_whole(pair.substr(0, cut), read_op_name);
  if (identifier_for(name) == name) checked_name(name);
  return name + '=' + checked_type(pair.substr(cut + 1));
}

CLI::App& add_table_command(CLI::App& app, const char* name, const char* summary) {
  return *app.add_subcommand(name, summary)->group("Tables");
}

void add_format(CLI::App& command, table_request& request,
                const std::vector<std::string>& formats) {
  request.format = formats[0];
  command.add_option("--format", request.format)
      ->check(CLI::IsMember(formats))
      ->capture_default_str();
}

void add_output(CLI::App& command, table_request& request) {
  CLI::Option* const out =
      command.add_option("-o,--out", request.out, "Write there, if that changes the file")
          ->type_name("OUT");
  command
      .add_flag("--check", request.check, "Write nothing, and exit with 3 if a file would change")
      ->needs(out);
}

void add_filter(CLI::App& command, row_filter& filter) {
  add_repeated(command, "--op", "PATTERN", filter.ops,
               "Only these ops; a pattern may have * and ?");
  add_repeated(command, "--placement", "PATTERN", filter.placements, "Only these placements");
  add_repeated(command, "--type", "PATTERN", filter.types,
               "Only rows that take or give these types");
  add_repeated(command, "--kind", "PATTERN", filter.kinds, "Only these kinds");
}

struct header_request : table_request {
  gen_options header;
  std::vector<std::string> types;
  std::vector<std::string> ops;

  [[nodiscard]] gen_options options() const {
    gen_options all = header;
    all.types = named_values("--type", "NAME=TYPE", types);
    all.ops = named_values("--op", "NAME=TYPE", ops);
    return all;
  }
};

void add_header_options(CLI::App& command, header_request& request) {
  gen_options& header = request.header;
  add_output(command, request);
  command.add_option("--namespace", header.name_space, "Where the header declares everything")
      ->transform(checked_by(checked_namespace))
      ->capture_default_str();
  command
      .add_option("--name", header.name,
                  "The registry's name: Kernels, or Selected when its rows are picked from another")
      ->transform(checked_by(checked_name));
  command
      .add_option("--from", header.from,
                  "Pick the rows from this compiled registry instead of declaring them")
      ->type_name("REGISTRY")
      ->transform(checked_by(checked_type));
  add_repeated(command, "--include", "HEADER", header.includes, "Include this first, for the types")
      ->transform(checked_by(checked_include));
  add_repeated(command, "--using", "NAMESPACE", header.usings,
               "Look for types and kernels there too")
      ->transform(checked_by(checked_namespace));
  add_repeated(command, "--type", "NAME=TYPE", request.types,
               "The C++ type for a name in the table")
      ->transform(checked_by(checked_mapping));
  add_repeated(command, "--op", "NAME=TYPE", request.ops, "Use an op that is declared elsewhere")
      ->transform(checked_by(checked_mapping));
}

void add_gen(CLI::App& app) {
  struct state : header_request {
    std::optional<std::string> skeletons;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_table_command(app, "gen", "Write a C++ header of ops and tables");
  command.add_option("TABLE", given->files, table_files);
  add_header_options(command, *given);
  add_repeated(command, "--kernels", "HEADER", given->header.kernel_includes,
               "Include this between the ops and the tables")
      ->transform(checked_by(checked_include));
  command
      .add_option("--skeletons", given->skeletons,
                  "Append to this header each kernel that it lacks")
      ->type_name("FILE");
  command.callback([given] { gen_command(*given, given->options(), given->skeletons); });
}

void add_select(CLI::App& app) {
  struct state : header_request {
    std::vector<std::string> programs;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_table_command(
      app, "select", "Write the rows that some programs need, for a trimmed jump table");
  command
      .add_option("PROGRAM", given->programs, ".moose files as they will be run, or lists of ops")
      ->required();
  add_repeated(command, "--table", "TABLE", given->files, table_files);
  add_format(command, *given, {"header", "text", "tsv", "json"});
  add_header_options(command, *given);
  command.callback([given] { select_command(*given, given->options(), given->programs); });
}

void add_list(CLI::App& app) {
  const auto given = std::make_shared<table_request>();
  CLI::App& command = add_table_command(app, "list", "List rows");
  command.add_option("TABLE", given->files, table_files);
  add_format(command, *given, {"text", "tsv", "json"});
  add_filter(command, given->filter);
  add_output(command, *given);
  command.callback([given] { list_command(*given); });
}

void add_matrix(CLI::App& app) {
  struct state : table_request {
    std::string title;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_table_command(
      app, "matrix", "Show op by type by placement, as Markdown or as one HTML page");
  command.add_option("TABLE", given->files, table_files);
  add_format(command, *given, {"markdown", "html"});
  command.add_option("--title", given->title, "The page's heading");
  add_filter(command, given->filter);
  add_output(command, *given);
  command.callback([given, &command] {
    if (command.count("--format") == 0 && given->out.value_or("").ends_with(".html"))
      given->format = "html";
    matrix_command(*given, given->title);
  });
}

void add_explain(CLI::App& app) {
  struct state : named_call {
    std::vector<std::string> files;
    std::vector<std::string> types;
    std::string held;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_table_command(
      app, "explain", "Show the row for a call, and what a built-in one lowers to");
  command.add_option("OP", given->op)->required();
  command.add_option("PLACEMENT", given->placement, "Such as Host or HostPlacement")
      ->required()
      ->transform(checked_by(checked_type));
  command.add_option("TYPE", given->types, "The inputs");
  command.add_option("--output", given->output, "Choose among rows that differ only in output")
      ->type_name("TYPE")
      ->transform(checked_by(checked_output));
  CLI::Option* const table = add_repeated(command, "--table", "TABLE", given->files, table_files);
  command.add_option("--holding", given->held, "What a logical input holds, for the lowering")
      ->type_name("TYPE")
      ->excludes(table);
  command.callback([given] {
    given->inputs = read_whole(joined(given->types, ","), read_inputs);
    explain_command(given->files, *given, given->held);
  });
}

void add_diff(CLI::App& app) {
  struct state {
    std::string before;
    std::vector<std::string> after;
  };
  const auto given = std::make_shared<state>();
  CLI::App& command = add_table_command(
      app, "diff", "Compare two tables, and exit with 3 if the new one breaks callers");
  command.add_option("OLD", given->before, "A table file or a Rust source")->required();
  command.add_option("NEW", given->after, table_files);
  command.callback([given] { diff_command(given->before, given->after); });
}

}  // namespace

void add_table_commands(CLI::App& app) {
  for (const auto add : {add_gen, add_select, add_list, add_matrix, add_explain, add_diff})
    add(app);
}

}  // namespace kerntab::cli
