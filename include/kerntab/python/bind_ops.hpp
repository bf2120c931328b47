#pragma once

#include <algorithm>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/python/detail/python_op.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#pragma GCC visibility push(hidden)

namespace kerntab {
namespace detail {

/// Once Python is shutting down, it ends a thread that asks for the GIL by unwinding it. That would
/// abort in a destructor, so the thread waits for the end of the process instead.
[[gnu::noinline]] inline void take_gil(PyThreadState* thread) {
  const auto wait_for_ever = [](PyThreadState* /*thread*/) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  };
  std::unique_ptr<PyThreadState, decltype(wait_for_ever)> unless_taken(thread, wait_for_ever);
  PyEval_RestoreThread(thread);
  std::ignore = unless_taken.release();
}

/// Holds a session for a call that lets go of the GIL, since a session is for one thread at a time.
class session_without_gil {
 public:
  explicit session_without_gil(const void* session) : session_(session) {
    in_use().push_back(session);
    thread_ = PyEval_SaveThread();
  }
  session_without_gil(const session_without_gil&) = delete;
  session_without_gil& operator=(const session_without_gil&) = delete;
  ~session_without_gil() {
    take_gil(thread_);
    std::erase(in_use(), session_);
  }

  static void require_free(const void* session) {
    if (std::find(in_use().begin(), in_use().end(), session) != in_use().end())
      fail({"this session is in use by another call; give each thread a session of its own"});
  }

 private:
  /// The GIL guards it.
  static std::vector<const void*>& in_use() {
    static auto& sessions = *new std::vector<const void*>;
    return sessions;
  }

  const void* session_;
  PyThreadState* thread_;
};

/// Sets the Python error for the exception in flight, through pybind11's translators.
inline void set_python_error() {
  try {
    py::cpp_function([failure = std::current_exception()] { std::rethrow_exception(failure); })();
  } catch (py::error_already_set& translated) {
    translated.restore();
  }
}

/// Only an object of a bound class can still point into C++ values.
inline void keep_alive_for(py::handle result, py::handle held) {
  if (py::isinstance<py::tuple>(result) || py::isinstance<py::list>(result)) {
    for (const py::handle part : result) keep_alive_for(part, held);
  } else if (py::detail::get_type_info(Py_TYPE(result.ptr())) != nullptr) {
    py::detail::keep_alive_impl(result, held);
  }
}

template <class Session>
class python_function {
 public:
  python_op op;
  std::shared_ptr<const python_converters> converters;

  /// Python's own fast calls, which pass keywords without a dict.
  static void add_to(py::module_& module, std::string name,
                     std::unique_ptr<python_function> function) {
    function->name_ = std::move(name);
    function->write_doc();
    function->definition_ = {function->name_.c_str(),
                             reinterpret_cast<PyCFunction>(reinterpret_cast<any_call>(&entry)),
                             METH_FASTCALL | METH_KEYWORDS, function->doc_.c_str()};
    python_function& kept = *function;
    // pybind11 would take a capsule with no name for one of its own functions.
    const py::capsule owner(function.release(), capsule_name, [](PyObject* held) {
      delete static_cast<python_function*>(PyCapsule_GetPointer(held, capsule_name));
    });
    module.add_object(kept.name_.c_str(),
                      py::reinterpret_steal<py::object>(PyCFunction_NewEx(
                          &kept.definition_, owner.ptr(), module.attr("__name__").ptr())));
  }

 private:
  static constexpr const char* capsule_name = "kerntab op";

  void write_doc() {
    const op_record* listed = nullptr;
    for (const python_row& row : op.rows()) {
      if (std::exchange(listed, row.kernel.row().op_struct) != row.kernel.row().op_struct)
        doc_ += join(
            {doc_.empty() ? "" : "\n", python_signature(name_, row.kernel, *converters), "\n\n"});
      doc_ += join({"    ", to_string(row.kernel.info()), "\n"});
    }
  }

  static PyObject* entry(PyObject* owner, PyObject* const* arguments, Py_ssize_t count,
                         PyObject* keywords) {
    try {
      const auto given = static_cast<std::size_t>(count);
      auto& self = *static_cast<python_function*>(PyCapsule_GetPointer(owner, capsule_name));
      const py::detail::loader_life_support temporaries;
      py::detail::make_caster<Session> session;
      if (given < 2 || arguments[0] == Py_None || !session.load(arguments[0], false))
        throw py::type_error(self.name_ + " takes a session and a placement, and then its inputs");
      python_call call{{arguments + 1, given - 1}, {}, arguments + given};
      if (keywords != nullptr)
        call.keywords = {PySequence_Fast_ITEMS(keywords),
                         static_cast<std::size_t>(PyTuple_GET_SIZE(keywords))};
      auto& in = py::detail::cast_op<Session&>(session);
      if (self.op.gives_views())
        return self.run_for_view(in, call, {arguments, given + call.keywords.size()})
            .release()
            .ptr();
      loaded_call loaded = self.op.room_for(call);
      return run(in, self.op.choose(call, loaded), call, loaded).release().ptr();
    } catch (...) {
      set_python_error();
      return nullptr;
    }
  }

  /// A view keeps the call's arguments alive, and what they were converted to.
  py::object run_for_view(Session& session, const python_call& call,
                          std::span<PyObject* const> arguments) {
    auto* const loaded = new loaded_call(op.room_for(call));
    py::list held;
    held.append(py::capsule(loaded, [](void* one) { delete static_cast<loaded_call*>(one); }));
    for (PyObject* const one : arguments) held.append(py::handle(one));
    const python_row& row = op.choose(call, *loaded);
    py::object result = run(session, row, call, *loaded);
    const bool is_argument = std::ranges::count(arguments, result.ptr()) != 0;
    if (row.gives_view() && !is_argument) keep_alive_for(result, held);
    return result;
  }

  static py::object run(Session& session, const python_row& row, const python_call& call,
                        loaded_call& loaded) {
    const std::size_t operands = row.operand_count(call);
    const std::span<const box_ref> inputs(loaded.values.data() + 1, operands - 1);
    const boxed_row& types = row.kernel.row();
    if (types.direct == nullptr) {
      // A list's items were copied, as are items that are passed one by one.
      for (const input_form form : types.forms) {
        if (form == input_form::variadic && types.may_borrow)
          throw py::type_error(to_string(types.info()) + borrows_from_items);
      }
      if (const std::string why = types.denial(inputs); !why.empty()) throw py::type_error(why);
    }
    const box& attributes = loaded.attributes =
        types.op_struct->make(loaded.values.data() + operands);
    session_without_gil::require_free(&session);
    box result = [&] {
      if (!row.releases_gil) return row.kernel(session, attributes, loaded.values[0], inputs);
      const session_without_gil held(&session);
      return row.kernel(session, attributes, loaded.values[0], inputs);
    }();
    return row.result_of(std::move(result), call, loaded);
  }

  std::string name_;
  std::string doc_;
  PyMethodDef definition_{};
};

}  // namespace detail

/// Adds to `module` a function for each op of `jump_table_of<Session, Kernels>`, which is called as
/// `index_axis(session, placement, x, axis=0, index=1)`. Unless `Session` is bound already, it
/// becomes the class `Session`.
template <any_session Session, kernel_set Kernels = typename Session::kernels>
void bind_ops(pybind11::module_& module, const python_options& options = {}) {
  if (pybind11::detail::get_type_info(typeid(Session)) == nullptr) {
    pybind11::class_<Session> session(module, "Session", pybind11::module_local());
    if constexpr (std::is_default_constructible_v<Session>) session.def(pybind11::init<>());
  }
  const auto converters = std::make_shared<const detail::python_converters>(
      detail::converters_for(detail::tables_of_t<Kernels>{}));
  std::map<std::string_view, std::unique_ptr<detail::python_function<Session>>> functions;
  const jump_table<Session>& kernels = jump_table_of<Session, Kernels>;
  for (std::size_t i = 0; i != kernels.size(); ++i) {
    auto& function = functions[kernels[i].info().op];
    if (!function) function = std::make_unique<detail::python_function<Session>>();
    function->converters = converters;
    function->op.add({kernels[i], *converters, options});
  }
  for (auto& [op_name, function] : functions)
    detail::python_function<Session>::add_to(module, detail::python_name(op_name),
                                             std::move(function));
}

}  // namespace kerntab

#pragma GCC visibility pop
