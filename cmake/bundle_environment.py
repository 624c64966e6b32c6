"""Gives an installation its own copy of those parts of a conda environment that it runs.

    bundle_environment.py ENVIRONMENT DESTINATION INSTALLED_FILE...

The package manager installs the packages again, since it alone corrects the paths inside their binaries.
All files that are not needed are then removed.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

# Packages that are loaded or read at run time, where `ldd` cannot see it.
WHOLE_PACKAGES = [
    "python",
    "numpy",
    "mkl",
    "onemkl-license",
    "tbb",
    "libopenvino",
    "libopenvino-intel-cpu-plugin",
    "libopenvino-ir-frontend",
    "libopenvino-onnx-frontend",
    "ca-certificates",
    "fontconfig",
    "font-ttf-*",
]
# The same for single files.
SINGLE_FILES = [
    "share/opencv4/haarcascades/*",
    "ssl/openssl.cnf",
    # These are in a CUDA environment only.
    "lib/libonnxruntime_providers_*",
    "lib/libtorch_cuda*",
    "lib/libcaffe2_nvrtc*",
    "lib/libcudnn*",
    "lib/libnvrtc*",
]
# Parts of those packages that ANFE never uses.
UNUSED_FILES = [
    "include/*",
    "*.a",
    "bin/fc-*",
    "bin/idle*",
    "compiler_compat/*",
    "lib/libmkl_*ilp64*",
    "lib/libmkl_blacs*",
    "lib/libmkl_cdft*",
    "lib/libmkl_scalapack*",
    "lib/python*/config-*",
    "lib/python*/ensurepip/*",
    "lib/python*/idlelib/*",
    "lib/python*/*tkinter*",
    "lib/python*/site-packages/numpy/*tests/*",
]
# What a program needs to be built against ANFE.
DEVELOPMENT_FILES = [
    "include/eigen3/*",
    "include/fmt/*",
    "include/opencv4/opencv2/core*",
    "include/opencv4/opencv2/cvconfig.h",
    "include/opencv4/opencv2/imgcodecs*",
    "include/opencv4/opencv2/imgproc*",
    "include/opencv4/opencv2/opencv_modules.hpp",
    "share/eigen3/cmake/*",
    "lib/cmake/fmt/*",
]


def matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def is_binary(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def loaded_libraries(environment: Path, files: Iterable[Path]) -> set[Path]:
    """The libraries in the environment that the binaries among these files load."""
    binaries = {file.resolve() for file in files if is_binary(file)}
    listing = subprocess.run(
        ["ldd", *binaries],
        env=os.environ | {"LD_LIBRARY_PATH": str(environment / "lib")},
        stdout=subprocess.PIPE,
        text=True,
    ).stdout
    libraries = {Path(path).resolve() for path in re.findall(r"=> (/.*) \(0x", listing)}
    if not any(library.is_relative_to(environment) for library in libraries):
        sys.exit(f"ldd finds none of ANFE's libraries in {environment}")
    return libraries


def needed_files(environment: Path, package_of: dict[str, str], installed: list[Path]) -> set[str]:
    on_demand = {
        environment / file
        for file, package in package_of.items()
        if (matches(package, WHOLE_PACKAGES) or matches(file, SINGLE_FILES))
        and not matches(file, UNUSED_FILES)
    }
    needed = {path.resolve() for path in on_demand} | loaded_libraries(environment, [*installed, *on_demand])
    # Comparing resolved paths keeps every link to a needed file.
    return {
        file
        for file in package_of
        if (environment / file).resolve() in needed or matches(file, DEVELOPMENT_FILES)
    }


def install_packages(urls: list[str], destination: Path) -> None:
    manager = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if not manager:
        sys.exit("Installing needs micromamba, mamba or conda on PATH.")
    with tempfile.NamedTemporaryFile("w", suffix=".txt") as file:
        print("@EXPLICIT", *urls, sep="\n", file=file, flush=True)
        command = [manager, "create", "--yes", "--quiet", "--prefix", str(destination), "--file", file.name]
        subprocess.run(command, check=True)


def remove_all_but(needed: set[str], destination: Path) -> None:
    for path in sorted(destination.rglob("*"), reverse=True):  # a folder comes after its content
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                path.rmdir()
        elif str(path.relative_to(destination)) not in needed:
            path.unlink()


def bundle(environment: Path, destination: Path, installed: list[Path]) -> None:
    if environment.is_relative_to(destination.resolve()):
        sys.exit(f"Installing would replace the environment that ANFE was built in, {environment}.")
    if destination.exists():
        shutil.rmtree(destination)

    packages = [json.loads(path.read_text()) for path in sorted(environment.glob("conda-meta/*.json"))]
    package_of = {file: package["name"] for package in packages for file in package["files"]}
    needed = needed_files(environment, package_of, installed)
    urls = [package["url"] for package in packages if not needed.isdisjoint(package["files"])]
    install_packages(urls, destination)
    remove_all_but(needed, destination)


if __name__ == "__main__":
    environment, destination, *installed = map(Path, sys.argv[1:])
    bundle(environment.resolve(), destination, installed)
