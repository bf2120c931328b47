#include <deque>
#include <kerntab/dynamic/detail/miss.hpp>
#include <kerntab/program/detail/vocabulary.hpp>
#include <vector>

#include "program/signature_reader.hpp"

namespace kerntab::detail {

struct vocabulary::contents {
  contents(std::span<const table_words> words, std::span<const table_words> more)
      : signatures(listed(words, more)) {}

  std::span<const known_row> listed(std::span<const table_words> words,
                                    std::span<const table_words> more) {
    for (const std::span<const table_words> some : {words, more}) {
      for (const table_words& table : some) {
        const placement_codec* const* placement = table.placements;
        for (const boxed_row& one : tables.emplace_back(std::span(&table.record, 1)).rows())
          known.push_back({&one, table.op, *placement++});
      }
    }
    return known;
  }

  std::deque<boxed_rows> tables;
  std::vector<known_row> known;
  signature_reader signatures;
};

vocabulary::vocabulary(std::span<const table_words> tables, std::span<const table_words> more)
    : contents_(new contents(tables, more)) {}
vocabulary::~vocabulary() { delete contents_; }

std::span<const known_row> vocabulary::rows() const { return contents_->known; }
const signature_reader& vocabulary::signatures() const { return contents_->signatures; }

const known_row& vocabulary::find(std::string_view op, type_id placement,
                                  std::span<const type_id> inputs, type_id output) const {
  row_choice choice(placement, inputs, &output);
  const known_row* found = nullptr;
  for (const known_row& one : rows()) {
    if (one.types->output != output || one.op->name != op || !choice.offer(*one.types)) continue;
    if (found != nullptr && found->op->type != one.op->type) {
      refuse(dispatch_fault::duplicate,
             {"two ops are called ", op,
              ", and both have this row; give one another name with kerntab_name"});
    }
    if (found == nullptr || choice.result().row == one.types) found = &one;
  }
  if (choice.result().is_one_row()) return *found;
  const call_names call = names_of_call(op, placement, inputs, &output);
  nearest_rows nearest(call.view());
  for (const known_row& one : rows()) offer_row(nearest, *one.types);
  raise_fault(no_row(nearest, choice.result().ambiguous));
}

}  // namespace kerntab::detail
