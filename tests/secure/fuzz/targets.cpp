#include "fuzz/targets.hpp"

#include <kerntab/encoding.hpp>
#include <kerntab/kerntab.hpp>
#include <kerntab/math/index_key.hpp>
#include <kerntab/private.hpp>
#include <kerntab/table/table_text.hpp>
#include <kerntab/tensor/npy.hpp>
#include <kerntab/tensor/resolve_slice.hpp>
#include <stdexcept>

#include "commands/builtin.hpp"
#include "tables/diff.hpp"
#include "tables/generate.hpp"
#include "tables/listing.hpp"
#include "tables/matrix.hpp"
#include "tables/read.hpp"
#include "tables/select.hpp"
#include "tables/skeletons.hpp"

namespace fuzz {
namespace {

using namespace kerntab;

/// An error in `holds` is a fault too, since it works on what we wrote ourselves.
template <class Check>
void require(const char* claim, Check holds) {
  try {
    if (!holds()) throw std::logic_error(claim);
  } catch (const error& failure) {
    throw std::logic_error(std::string(claim) + ": " + failure.what());
  }
}

void npy(std::string_view bytes) {
  const auto written = [](const npy_array& file) {
    return std::visit([&](const auto& elements) { return to_npy(elements, file.type); },
                      file.elements);
  };
  const npy_array file = parse_npy(bytes);
  require("an array is written as it was read",
          [&] { return written(parse_npy(written(file))) == written(file); });
}

cli::row_list table_in(std::string_view bytes) {
  cli::table_builder rows;
  cli::read_table({"input", std::string(bytes)}, rows);
  cli::row_list table = rows.finish();
  if (table.empty()) throw error("no rows");
  return table;
}

/// It indexes the whole table on each call, which is why it is no part of `moose`.
void selection(std::string_view bytes) {
  static const cli::row_list builtin_rows = table_in(table_text<builtin>());
  cli::rows_needed_by({{"input", std::string(bytes)}}, builtin_rows);
}

// Without the compiled rows, programs are read and written, but not run.
#ifdef WITH_COMPILED_ROWS
using words = cli::kernels;
#else
using words = math::kernels;
#endif

void moose(std::string_view bytes) {
  const program source = parse_program<words>(bytes);
  const std::string text = to_string(source);
  require("a program is written as it was read",
          [&] { return to_string(parse_program<words>(text)) == text; });
#ifdef WITH_COMPILED_ROWS
  cli::runner session;
  session.max_tensor_bytes = 1 << 16;
  session.inputs["x"] = npy_array{npy_type::float64, ndarray<double>{{1, 2, 3}, {4, 5, 6}}};
  cli::run_builtin(source, session);
  const program lowered = add_networking(prune(lower<cli::kernels>(source).lowered));
  require("a lowered program can be read", [&] {
    return parse_program<words>(to_string(lowered)).ops.size() == lowered.ops.size();
  });
#endif
}

void table(std::string_view bytes) {
  const cli::row_list rows = table_in(bytes);
  require("a listing is the same table", [&] {
    return cli::compare_tables(rows, table_in(cli::list_tsv(rows)))
        .report.starts_with("0 added, 0 removed, 0 changed");
  });
  cli::list_text(rows);
  cli::matrix_markdown(rows, "");
  cli::matrix_html(rows, "");
  cli::gen_options options;
  options.name = "Kernels";
  const cli::cpp_plan plan = cli::plan_cpp(rows, options);
  const std::string header = cli::generate_header(plan, options);
  try {
    cli::missing_skeletons(plan, options, {"kernels.hpp", std::string(bytes)});
  } catch (const error&) {  // NOLINT(bugprone-empty-catch): a good table need not read as C++.
  }
  require("no text becomes stray code", [&] {
    // A default or an op's name may be a string literal.
    bool in_string = false;
    for (std::size_t at = header.find("namespace generated {"); at < header.size(); ++at) {
      const char c = header[at];
      if (in_string ? c == '\n' : c == '#' || c == '\'' || c == '\\') return false;
      if (c == '\\') ++at;
      if (c == '"') in_string = !in_string;
    }
    return !in_string;
  });
}

void index_text(std::string_view bytes) {
  const math::index_key key(bytes);
  require("an index is written as it was read",
          [&] { return math::index_key(to_string(key)) == key; });
}

void slice_text(std::string_view bytes) {
  static const auto positions = ndarray<std::uint64_t>::generate({5, 1, 7}, std::identity());
  const SliceInfo ranges = SliceInfo::numpy(bytes);
  require("a slice is written as it was read",
          [&] { return SliceInfo::numpy(to_string(ranges)) == ranges; });
  for (const slice_rule rule : {slice_rule::numpy, slice_rule::moose}) {
    if (rule == slice_rule::moose && ranges.ranges().size() != 3) return;
    const SliceInfo ruled(rule, ranges.ranges());
    const std::vector<std::uint64_t> taken = positions.slice(ruled).to_vector();
    const std::vector<axis_walk> walks = resolve_slice(ruled, positions.shape());
    require("resolve_slice takes what Slice does", [&] {
      bool same = taken.size() == walks[0].count * walks[1].count * walks[2].count;
      for (std::size_t i = 0; same && i != taken.size(); ++i)
        same = taken[i] == 7 * walks[0][i / walks[2].count] + walks[2][i % walks[2].count];
      return same;
    });
  }
}

struct Decoded
    : registry<IdentityRows, IndexRows,
               with_wrapper<only<builtin_with_additive, Slice, AdditivePlacement>, Private>> {};

void value(std::string_view bytes) {
  const box x = decode_boxed<Decoded>(bytes, {.owners = {{"alice", "zed"}}});
  require("a value is written as it was read", [&] {
    const std::string again = encode_boxed<Decoded>(x);
    return encode_boxed<Decoded>(decode_boxed<Decoded>(again)) == again;
  });
}

}  // namespace

const std::map<std::string, target>& targets() {
  static const std::map<std::string, target> all = {
      {"npy", npy},          {"moose", moose},      {"select", selection}, {"table", table},
      {"index", index_text}, {"slice", slice_text}, {"value", value}};
  return all;
}

bool accepts(target parse, std::string_view bytes) {
  try {
    parse(bytes);
    return true;
  } catch (const error&) {
    return false;
  }
}

}  // namespace fuzz
