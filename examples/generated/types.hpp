#pragma once

namespace shapes {

struct Cpu {};

struct Square {
  double width;
};

struct Circle {
  double width;
};

}  // namespace shapes
