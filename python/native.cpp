// The compiled half of the Python package: it runs the text of a program, in one process or as one
// party.

#include <kerntab/math.hpp>
#include <kerntab/net.hpp>
#include <kerntab/program.hpp>
#include <kerntab/python.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace {

namespace py = pybind11;
using namespace kerntab;
using kernels = linked<math::kernels>;
using session_type = program_session<kernels>;

/// Arrays cross as a shape and the bytes of float64s or int64s, so this needs nothing of NumPy's
/// own layout.
using flat_array = std::pair<std::vector<std::size_t>, py::buffer>;

template <std::invocable Work>
auto without_gil(Work work) {
  const std::unique_ptr<PyThreadState, void (*)(PyThreadState*)> released(PyEval_SaveThread(),
                                                                          detail::take_gil);
  return work();
}

template <class T>
ndarray<T> array_of(const std::vector<std::size_t>& shape, const py::buffer_info& bytes) {
  return ndarray<T>::from_cells(extents(shape), [&](std::span<T> cells) {
    if (bytes.size * bytes.itemsize != std::ssize(cells) * 8)
      throw py::value_error("the array does not have its shape");
    std::copy_n(static_cast<const T*>(bytes.ptr), cells.size(), cells.data());
  });
}

session_type session_with(const std::map<std::string, flat_array>& inputs, bool unchecked) {
  session_type session({.unchecked = unchecked});
  for (const auto& [name, array] : inputs) {
    const py::buffer_info bytes = array.second.request();
    session.inputs[name] =
        bytes.format == "d"
            ? npy_array{npy_type::float64, array_of<double>(array.first, bytes)}
            : npy_array{npy_type::int64, array_of<std::int64_t>(array.first, bytes)};
  }
  return session;
}

/// NumPy's name of the elements, and their bytes.
template <class T>
py::tuple flat_result(const char* dtype, const ndarray<T>& x) {
  const std::vector<T> cells = x.to_vector();
  return py::make_tuple(dtype,
                        py::bytes(reinterpret_cast<const char*>(cells.data()), 8 * cells.size()));
}

py::dict results_of(const session_type& session) {
  py::dict results;
  for (const program_result& one : session.results) {
    const auto* const bits = one.value.get_if<HostBitTensor>();
    const auto* const whole = one.value.get_if<math::HostInt64Tensor>();
    results[py::str(one.name)] =
        bits != nullptr    ? flat_result("int64", cast_elements<std::int64_t>(*bits, ""))
        : whole != nullptr ? flat_result("int64", *whole)
                           : flat_result("float64", one.value.get<HostFloat64Tensor>());
  }
  return results;
}

detail::packed_program lowered(const program& source, bool unchecked) {
  const detail::packed_program own{program(source)};  // A party outlives the text that was parsed.
  return detail::pruned(detail::lower_packed<kernels>(own, {.unchecked = unchecked}).lowered);
}

/// Raises what a signal's handler raises, such as KeyboardInterrupt.
void check_signals() {
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

/// Taking the GIL after every op would slow a run of small ones.
void check_signals_now_and_then() {
  thread_local std::chrono::steady_clock::time_point next;
  if (const auto now = std::chrono::steady_clock::now(); now >= next) {
    next = now + std::chrono::milliseconds(50);
    check_signals();
  }
}

class own_party {
 public:
  own_party(const program& source, bool unchecked, role self, grpc_options options,
            const std::string& run_id) {
    options.on_tick = [this] {
      try {
        check_signals();
      } catch (...) {
        interruption_ = std::current_exception();
        throw;
      }
    };
    without_gil([&] {
      detail::packed_program own = lowered(source, unchecked);
      network_.emplace(self, options);
      runner_.emplace(std::move(own), *network_, party_options{run_id});
    });
  }

  py::dict run(const std::map<std::string, flat_array>& inputs) {
    const std::unique_lock lock = exclusive();
    if (!runner_) throw error("this party is closed");
    session_type session = session_with(inputs, false);
    without_gil([&] { runner_->run(session); });
    return results_of(session);
  }

  /// With a reason, it does not wait for the others to finish too.
  void close(const std::string& reason) {
    const std::unique_lock lock = exclusive();
    interruption_ = nullptr;
    without_gil([&] {
      if (network_ && !reason.empty()) network_->abandon(reason);
      runner_.reset();
      network_.reset();
    });
    if (interruption_) std::rethrow_exception(std::exchange(interruption_, nullptr));
  }

 private:
  std::unique_lock<std::mutex> exclusive() {
    std::unique_lock lock(busy_, std::try_to_lock);
    if (!lock) throw error("this party is in use by another thread");
    return lock;
  }

  std::mutex busy_;
  std::exception_ptr interruption_;  ///< Kept, since a transport that is closing cannot throw.
  std::optional<grpc_transport> network_;
  std::optional<party_runner<kernels>> runner_;
};

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::register_exception<error>(module, "Error", PyExc_RuntimeError);
  py::class_<program>(module, "Parsed")
      .def(py::init([](const std::string& text) { return parse_program<kernels>(text); }))
      .def("lowered",
           [](const program& source, bool unchecked) {
             return without_gil([&] { return lowered(source, unchecked).unpacked(); });
           })
      .def("rounds",
           [](const program& source, bool unchecked) {
             return without_gil([&] { return detail::count_rounds(lowered(source, unchecked)); });
           })
      .def("run", [](const program& source, const std::map<std::string, flat_array>& inputs,
                     bool unchecked) {
        session_type session = session_with(inputs, unchecked);
        session.between_ops = check_signals_now_and_then;
        without_gil([&] { run_program(source, session); });
        return py::make_tuple(results_of(session), session.first_excess);
      });
  py::class_<own_party>(module, "Party")
      .def(py::init([](const program& source, bool unchecked, const std::string& self,
                       const std::string& peers, const std::optional<std::string>& tls,
                       double seconds, const std::string& run_id) {
        grpc_options options{read_peers(peers)};
        if (tls) options.tls = read_tls_identity(*tls, self);
        options.insecure_plaintext = !tls;
        options.timeout = std::chrono::milliseconds(static_cast<std::int64_t>(seconds * 1000));
        return std::make_unique<own_party>(source, unchecked, self, std::move(options), run_id);
      }))
      .def("run", &own_party::run)
      .def("close", &own_party::close);
}
