# shellcheck shell=bash
# Sourced by the other scripts. Creates the conda environment inside the checkout, or brings it up to
# date, and puts it on PATH. Set ANFE_ENV to use one that exists elsewhere.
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

if [ -z "${ANFE_ENV:-}" ]; then
  ANFE_ENV=$root/.env
  create_environment "$ANFE_ENV" "$root/environment.yml"
fi
export ANFE_ENV
export PATH=$ANFE_ENV/bin:$PATH
export CCACHE_BASEDIR=$root

preset=${ANFE_PRESET:-default}
export build=$root/build
[ "$preset" = default ] || build=$root/build-$preset
