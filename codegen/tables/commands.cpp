#include "tables/commands.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <kerntab/files/detail/file.hpp>

#include "library_rows.hpp"
#include "output.hpp"
#include "tables/diff.hpp"
#include "tables/generate.hpp"
#include "tables/listing.hpp"
#include "tables/matrix.hpp"
#include "tables/read.hpp"
#include "tables/select.hpp"
#include "tables/skeletons.hpp"

namespace kerntab::cli {
namespace {

namespace fs = std::filesystem;

row_list own_table(const std::string& text) {
  table_builder rows;
  read_table({"<built-in>", text}, rows);
  row_list table = rows.finish();
  // As they are included, and not where they were when this program was built.
  for (row_entry& one : table)
    one.origin.erase(0, std::min(one.origin.rfind("kerntab/"), one.origin.size()));
  return table;
}

row_list load_table(const std::vector<std::string>& files, expansion how = expansion::whole) {
  if (files.empty()) return own_table(library_table_text(whole_library()));
  table_builder rows;
  file_set read;
  for (const std::string& file : files) {
    if (read.insert(file)) read_table(source::read(file), rows);
  }
  for (const std::string& warning : rows.warnings) std::fprintf(stderr, "%s\n", warning.c_str());
  row_list table = rows.finish(how);
  if (table.empty()) detail::fail({files[0], ":1:1: the table has no rows"});
  return table;
}

void deliver(const table_request& request, const std::vector<output_file>& files,
             const std::vector<std::string>& other_inputs = {}) {
  file_set taken(request.files);
  for (const std::string& input : other_inputs) taken.insert(input);
  for (const output_file& one : files) taken.claim(one.path);
  if (!request.check) return write_changed(files);
  if (const std::string report = stale_files(files); !report.empty()) throw failed_check(report);
}

void deliver_text(const table_request& request, const std::string& text,
                  const std::vector<std::string>& other_inputs = {}) {
  if (!request.out) return print(text);
  deliver(request, {{*request.out, text}}, other_inputs);
}

std::string listing(const row_list& rows, std::string_view format) {
  if (format == "tsv") return list_tsv(rows);
  return format == "json" ? list_json(rows) : list_text(rows);
}

/// "(Tensor<T>) -> Tensor<T>, with T = Float", for a row of a line with variables.
std::string family_text(const row_entry& one) {
  if (!one.line) return "";
  std::string text = one.line->pattern.signature();
  for (std::size_t i = 0; i != one.choice.size(); ++i) {
    const variable& named = one.line->variables[i];
    text += join({i == 0 ? ", with " : ", ", named.name, " = ", named.values[one.choice[i]]});
  }
  return text;
}

std::string file_names(const std::vector<std::string>& paths, std::string_view flag = "") {
  std::string text;
  for (const std::string& path : paths)
    text += join({" ", flag, fs::path(path).filename().string()});
  return text;
}

/// The rows that a header picks among: those of its files, or else of one of the library's
/// registries.
row_list rows_to_pick(const table_request& request, const gen_options& options) {
  return request.files.empty() ? own_table(library_table_text(options.from))
                               : load_table(request.files);
}

/// The user's file, with skeletons added at its end.
output_file with_skeletons(const std::string& path, const cpp_plan& plan,
                           const gen_options& options) {
  const std::string bytes = fs::exists(path) ? detail::file(path).read_all(max_table_bytes) : "";
  return {path, bytes + missing_skeletons(plan, options, {path, bytes})};
}

/// Where the header's includes may be: from here, or from beside it.
file_set included_headers(const gen_options& options, const std::optional<std::string>& out) {
  file_set headers;
  for (const auto* const list : {&options.includes, &options.kernel_includes}) {
    for (const std::string& include : *list) {
      const bool marked = include.starts_with('<') || include.starts_with('"');
      const fs::path name = marked ? include.substr(1, include.size() - 2) : include;
      headers.insert(name);
      headers.insert(fs::path(out.value_or("")).parent_path() / name);
    }
  }
  return headers;
}

void generate(const table_request& request, const row_list& rows, const gen_options& options,
              const std::optional<std::string>& skeletons,
              const std::vector<std::string>& programs = {}) {
  const cpp_plan plan = plan_cpp(rows, options);
  for (const std::string& warning : plan.warnings) std::fprintf(stderr, "%s\n", warning.c_str());
  const std::string header = generate_header(plan, options);
  std::vector<output_file> files;
  if (request.out) files.push_back({*request.out, header});
  // Skeletons are only appended, so their file may be among these.
  file_set headers = included_headers(options, request.out);
  for (const output_file& one : files) headers.claim(one.path);
  if (skeletons) files.push_back(with_skeletons(*skeletons, plan, options));
  deliver(request, files, programs);
  if (!request.out) print(header);
}

}  // namespace

void gen_command(const table_request& request, gen_options options,
                 const std::optional<std::string>& skeletons) {
  if (request.files.empty()) pick_from_library(options);
  if (skeletons && !options.from.empty())
    detail::fail(
        {"--skeletons needs a table file, and no --from: a compiled registry has its kernels"});
  if (options.name.empty()) options.name = options.from.empty() ? "Kernels" : "Selected";
  options.command = "gen" + file_names(request.files);
  const bool names_no_row = options.from.empty() && !skeletons;
  generate(
      request,
      names_no_row ? load_table(request.files, expansion::sampled) : rows_to_pick(request, options),
      options, skeletons);
}

void select_command(const table_request& request, gen_options options,
                    const std::vector<std::string>& programs) {
  std::vector<source> texts;
  texts.reserve(programs.size());
  for (const std::string& path : programs)
    texts.push_back(source::read(path, std::size_t{1} << 30U));
  const row_list rows = [&] {
    try {
      return rows_needed_by(texts, rows_to_pick(request, options));
    } catch (const error&) {
      if (!request.files.empty() || !options.from.empty()) throw;
      options.from = whole_library();
      return rows_needed_by(texts, rows_to_pick(request, options));
    }
  }();
  if (request.format != "header")
    return deliver_text(request, listing(rows, request.format), programs);
  if (request.files.empty()) pick_from_library(options);
  if (options.from.empty()) options.from = "Kernels";
  if (options.name.empty()) options.name = "Selected";
  options.command = "select" + file_names(programs) + file_names(request.files, "--table ");
  generate(request, rows, options, std::nullopt, programs);
}

void list_command(const table_request& request) {
  deliver_text(request,
               listing(filtered(load_table(request.files), request.filter), request.format));
}

void matrix_command(const table_request& request, const std::string& title) {
  const row_list rows = filtered(load_table(request.files), request.filter);
  const std::string heading = !title.empty()          ? title
                              : request.files.empty() ? "Built-in ops"
                                                      : "Ops of" + file_names(request.files);
  deliver_text(request, request.format == "html" ? matrix_html(rows, heading)
                                                 : matrix_markdown(rows, heading));
}

void explain_command(const std::vector<std::string>& files, const named_call& call,
                     const std::string& held) {
  const row_list rows = load_table(files);
  const row_finder finder(rows);
  const auto found = finder.find(call);
  if (found.empty()) throw error(finder.miss(call));
  const bool differ_in_output = std::all_of(found.begin(), found.end(), [&](const row_entry* one) {
    return one->inputs == found[0]->inputs;
  });
  std::string text =
      found.size() == 1 ? ""
      : differ_in_output
          ? join({found.size(),
                  " rows differ only in output, so a call needs .as<Output>; --output picks one "
                  "here.\n"})
          : join({found.size(), " rows take this call, and none is the best at every input.\n"});
  for (const row_entry* one : found) {
    text += join(
        {text.empty() ? "" : "\n", one->text(), "\n  kind        ", to_string(one->kind), "\n"});
    for (const auto& [label, value] :
         {std::pair("attributes  ", attribute_text(one->op->attributes)),
          std::pair("kernel      ", one->kernel), std::pair("declared at ", one->declared_at()),
          std::pair("in a family ", family_text(*one))}) {
      if (!value.empty()) text += join({"  ", label, printable(value), "\n"});
    }
    if (files.empty() && found.size() == 1) text += "\n" + describe_lowering(*one, held);
  }
  print(text);
}

void diff_command(const std::string& before, const std::vector<std::string>& after) {
  const table_diff changes = compare_tables(load_table({before}), load_table(after));
  print(changes.report);
  if (changes.breaks_callers) throw failed_check("the new table breaks callers of the old one");
}

}  // namespace kerntab::cli
