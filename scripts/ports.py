"""usage: ports.py [--quick] [TOOLCHAIN...]

Builds and runs the table layer's tests with other toolchains. With --quick, each only compiles one
file that has every feature, with warnings as errors. `./dev ports` installs the toolchains.
"""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/ports"
HEADERS = BUILD / "include"
STRICT = ("-Wall", "-Wextra", "-Werror")


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    options: tuple[str, ...] = ()
    strict: tuple[str, ...] = STRICT


TOOLCHAINS = {
    "clang-16": Toolchain("clang++-16"),
    "windows": Toolchain(
        "x86_64-w64-mingw32-g++-posix",
        ("-DCMAKE_SYSTEM_NAME=Windows", "-DCMAKE_CROSSCOMPILING_EMULATOR=wine", "-DCMAKE_CXX_FLAGS=-Wa,-mbig-obj"),
        (*STRICT, "-Wa,-mbig-obj"),
    ),
    "arm": Toolchain(
        "aarch64-linux-gnu-g++",
        ("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64", f"-DCRYPTO={ROOT}/build/tools/arm", "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu"),
    ),
    "torch": Toolchain("g++", ("-DONLY_TORCH=ON",)),
    "cuda": Toolchain("nvcc", ("-DONLY_CUDA=ON",), ("-x", "cu", "-Werror", "all-warnings", "-Xcompiler=-Wall,-Werror")),
}


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def set_headers_apart() -> None:
    """A cross compiler must see Boost and doctest, and none of the system's other headers."""
    HEADERS.mkdir(parents=True, exist_ok=True)
    for name in "boost", "doctest":
        if not (HEADERS / name).exists():
            (HEADERS / name).symlink_to(f"/usr/include/{name}")
    (BUILD / "BoostConfig.cmake").write_text(f"add_library(Boost::headers INTERFACE IMPORTED)\ntarget_include_directories(Boost::headers INTERFACE {HEADERS})\n")
    (BUILD / "BoostConfigVersion.cmake").write_text("set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")


def compile_with(toolchain: Toolchain, source: str, output: Path, *more: str) -> None:
    run(toolchain.compiler, "-std=c++20", *toolchain.strict, f"-I{ROOT}/include", "-isystem", HEADERS, ROOT / source, "-o", output, *more)


def require_own_instructions() -> None:
    """A typed call in device code gives the PTX that its kernel alone does."""
    compile_with(TOOLCHAINS["cuda"], "tests/ports/device_call.cu", BUILD / "call.ptx", "-ptx")
    bodies = re.findall(r"\.entry (\w+)\(.*?\{(.*?)\}", (BUILD / "call.ptx").read_text(), re.DOTALL)
    if len(bodies) != 4 or len({body.replace(name, "") for name, body in bodies}) != 1 or "mul.f32" not in bodies[0][1]:
        sys.exit(f"ports: the kernels of {BUILD}/call.ptx differ")


def require_refusals() -> None:
    """What device code cannot do does not build, or else traps."""
    compiler = [TOOLCHAINS["cuda"].compiler, "-std=c++20", "-arch=sm_90", "--expt-relaxed-constexpr", f"-I{ROOT}/include", str(ROOT / "tests/ports/device_mistakes.cu")]
    for mistake, words in ("HOST_KERNEL", "for_the_host_alone"), ("HALF", "kernel_narrows_input"), ("EXCLUDED", "excluded_by_requires"):
        said = subprocess.run([*compiler, f"-D{mistake}", "-c", "-o", BUILD / "mistake.o"], capture_output=True, text=True).stderr
        if not re.search(rf"\A.{{0,400}}{words}", said):
            sys.exit(f"ports: nvcc's first error for {mistake} lacks {words}:\n{said[:2000]}")
    run(*compiler, "-ptx", "-o", BUILD / "miss.ptx")
    if "trap;" not in (BUILD / "miss.ptx").read_text():
        sys.exit("ports: a miss in device code does not trap")


def compile_torch_for_cuda() -> None:
    """Debian's PyTorch has no CUDA, so this half of the example is compiled and not linked."""
    compile_with(TOOLCHAINS["cuda"], "examples/torch/on_cuda.cu", BUILD / "on_cuda.o", "-c", "-DWITH_CUDA")
    run("nvcc", "-std=c++20", "-c", f"-I{ROOT}/include", "-DWITH_CUDA", "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE", ROOT / "examples/torch/extension.cpp", "-o", BUILD / "extension.o")


def test_with(name: str, toolchain: Toolchain) -> None:
    compiler = "g++" if name == "cuda" else toolchain.compiler
    if name == "windows":
        libraries = [subprocess.check_output([compiler, f"-print-file-name={one}"], text=True) for one in ("libstdc++-6.dll", "libwinpthread-1.dll")]
        os.environ.update(WINEPATH=";".join(str(Path(one.strip()).parent) for one in libraries), WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all")
    run("cmake", "-S", ROOT / "tests/ports", "-B", BUILD / name, "-GNinja", "--log-level=WARNING", f"-DCMAKE_CXX_COMPILER={compiler}", f"-DBoost_DIR={BUILD}", *toolchain.options)
    run("cmake", "--build", BUILD / name)
    run("ctest", "--test-dir", BUILD / name, "--output-on-failure", "--no-tests=error", "--timeout", "120")


def main() -> None:
    names = [word for word in sys.argv[1:] if word != "--quick"] or list(TOOLCHAINS)
    set_headers_apart()
    for name in names:
        if name not in TOOLCHAINS or not shutil.which(TOOLCHAINS[name].compiler):
            sys.exit(f"ports: {name} is none of {', '.join(TOOLCHAINS)}, or its compiler is not installed")
        if name == "torch" and "--quick" in sys.argv:
            continue
        print(f"ports: {name}", flush=True)
        if name != "torch":
            compile_with(TOOLCHAINS[name], "tests/ports/every_table_feature.cpp", BUILD / f"{name}.o", "-c")
        if name == "cuda":
            require_own_instructions()
            require_refusals()
        if "--quick" not in sys.argv:
            if name == "cuda":
                compile_torch_for_cuda()
            test_with(name, TOOLCHAINS[name])


if __name__ == "__main__":
    main()
