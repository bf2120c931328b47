// One shard of the 77 rows of IndexAxis, Index and Slice.

#include <kerntab/kerntab.hpp>
#include <kerntab/shard.hpp>

struct Session : kerntab::linked_session<kerntab::builtin> {};
using Indexing = kerntab::registry<kerntab::IndexAxisRows, kerntab::IndexRows, kerntab::SliceRows>;

template struct kerntab::compile_rows<Session, Indexing>;
