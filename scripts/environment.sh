# shellcheck shell=bash
# Sourced by the other scripts. Creates the conda environment inside the checkout, or brings it up to
# date, and puts it on PATH. Set ANFE_ENV to use one that exists elsewhere.
# The developers' tools have an environment of their own, which only `use_dev_environment` creates.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# create_environment FOLDER FILE: does nothing if FOLDER was made from FILE as it is now.
create_environment() {
  cmp -s "$2" "$1/.made-from" && return
  local manager
  manager=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "ANFE takes its compiler and libraries from conda-forge, and needs micromamba, mamba or conda on PATH." >&2
    echo "To get micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    exit 1
  }
  echo "Creating the environment in $1" >&2
  "$manager" env create --yes --quiet --prefix "$1" --file "$2" >&2
  cp "$2" "$1/.made-from"
}

# create_venv FOLDER PACKAGE...: does nothing if FOLDER has these packages for the environment's Python.
create_venv() {
  local wanted
  wanted="$(python3 --version) ${*:2}"
  [ "$(cat "$1/.made-from" 2>/dev/null)" != "$wanted" ] || return 0
  python3 -m venv --clear "$1" && "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}" &&
    echo "$wanted" >"$1/.made-from"
}

# use_dev_environment: puts the linters on PATH, and lets the build find the test libraries.
use_dev_environment() {
  [ "$dev_env" != "$root/.env-dev" ] || create_environment "$dev_env" "$root/environment-dev.yml"
  PATH=$ANFE_ENV/bin:$dev_env/bin:$PATH
}

# configure: makes the build folder, or brings its options up to date.
configure() {
  local tests=OFF options
  [ ! -d "$dev_env/lib/cmake/GTest" ] || tests=ON
  options=(-DANFE_BUILD_TESTS="$tests" -DANFE_DEV_ENVIRONMENT="$dev_env" -DANFE_WITH_TORCH="${ANFE_WITH_TORCH:-ON}")
  # An environment that was made again may have other versions of the libraries, whatever their files' dates.
  if [ ! -f "$build/build.ninja" ] || [ "$ANFE_ENV/.made-from" -nt "$build/build.ninja" ] ||
    [ "$dev_env/.made-from" -nt "$build/build.ninja" ]; then
    cmake -S "$root" --preset "$preset" --fresh "${options[@]}" >&2
    cmake --build "$build" --target clean >/dev/null
  elif [ "$(cat "$build/.options" 2>/dev/null)" != "${options[*]}" ]; then
    cmake "$build" "${options[@]}" >&2
  fi
  echo "${options[*]}" >"$build/.options"
}

if [ -z "${ANFE_ENV:-}" ]; then
  ANFE_ENV=$root/.env
  create_environment "$ANFE_ENV" "$root/environment.yml"
fi
export ANFE_ENV
export PATH=$ANFE_ENV/bin:$PATH
export CCACHE_BASEDIR=$root

# One environment may hold everything.
dev_env=$root/.env-dev
[ ! -d "$ANFE_ENV/lib/cmake/GTest" ] || [ ! -x "$ANFE_ENV/bin/clang-tidy" ] || dev_env=$ANFE_ENV

preset=${ANFE_PRESET:-default}
export build=$root/build
[ "$preset" = default ] || build=$root/build-$preset
