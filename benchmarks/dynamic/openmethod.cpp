#include <boost/openmethod.hpp>
#include <boost/openmethod/initialize.hpp>

#include "dynamic/cases.hpp"

namespace bench {
namespace {

using boost::openmethod::virtual_ptr;

struct AnyPlace {
  virtual ~AnyPlace() = default;
};
struct AnyValue {
  virtual ~AnyValue() = default;
};
template <class Base, class T>
struct Holder : Base {
  T held;
};

// `virtual_ptr` carries the method table with the object, which is OpenMethod's fastest form.
struct bump_id;
using bump = boost::openmethod::method<bump_id, long(virtual_ptr<const AnyPlace>,
                                                     virtual_ptr<const AnyValue>)>;

template <std::size_t Row>
long overrider(virtual_ptr<const Holder<AnyPlace, place_of<Row>>> placement,
               virtual_ptr<const Holder<AnyValue, value_of<Row>>> x) {
  return kernel(placement->held, x->held);
}

void with_openmethod(benchmark::State& state, bool shuffled) {
  each_row([](auto row) {
    static boost::openmethod::use_classes<AnyPlace, Holder<AnyPlace, place_of<row>>, AnyValue,
                                          Holder<AnyValue, value_of<row>>>
        classes;
    static bump::override<overrider<row>> method;
  });
  boost::openmethod::initialize();
  using operands = std::pair<virtual_ptr<const AnyPlace>, virtual_ptr<const AnyValue>>;
  std::vector<operands> all;
  each_row([&](auto row) {
    static const Holder<AnyPlace, place_of<row>> placement{};
    static const Holder<AnyValue, value_of<row>> value{};
    all.emplace_back(placement, value);
  });
  measure_calls(state, shuffled, all,
                [](const operands& x) { return bump::fn(x.first, x.second); });
}

[[maybe_unused]] const bool added = (add_lookups("OpenMethod", with_openmethod), true);

}  // namespace
}  // namespace bench
