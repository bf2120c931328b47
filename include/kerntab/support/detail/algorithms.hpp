#pragma once

/// The classic algorithms. libstdc++'s <algorithm> adds those of ranges, which cost twice as much.

#include <cstddef>

#ifdef __GLIBCXX__
#include <bits/stl_algo.h>
#else
#include <algorithm>
#endif
