#include "kernels.hpp"

int level_of_other_file() { return level_of_helper(); }
int declared(Any& /*session*/, baseline) { return level_of_helper(); }

#ifdef REPEATED
int repeated = 1;
#endif
