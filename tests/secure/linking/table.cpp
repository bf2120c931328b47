#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/kerntab.hpp>

using namespace kerntab;
using Session = eager_session<builtin>;

#ifdef ONE_ROW
using Selected = only<builtin, Slice, ReplicatedPlacement, ReplicatedFixed64Tensor>;
#else
using Selected = registry<only<builtin, Slice, ReplicatedPlacement, ReplicatedFixed64Tensor>,
                          only<builtin, Slice, ReplicatedPlacement, ReplicatedFixed128Tensor>>;
#endif

extern const jump_table<Session> kernels;
constinit const jump_table<Session> kernels = jump_table_of<Session, Selected>;
