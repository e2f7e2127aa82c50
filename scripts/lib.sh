# shellcheck shell=bash
# What the scripts share: installing packages and building. All chatter goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ make cmake libfmt-dev nlohmann-json3-dev libcli11-dev libboost-dev
  libutf8proc-dev)
# shellcheck disable=SC2034  # used by the scripts that source this file
test_packages=(catch2 python3-pytest python3-jsonschema python3-numpy python3-sklearn)

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [ ! -e "$root/build/perceptrace" ]; then
      echo "This system has no apt. Install its equivalents of: $*" >&2
    fi
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

cores() { getconf _NPROCESSORS_ONLN; }

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
  local log
  log=$("$@" </dev/null 2>&1) || {
    echo "$log" >&2
    return 1
  }
}

install_node_modules() {
  command -v npm >/dev/null || need npm
  if [ ! "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ]; then
    (cd "$root" && quietly npm ci)
  fi
}

build_program() {
  need "${build_packages[@]}"
  if [ ! -e "$root/build/perceptrace" ]; then
    echo "Building perceptrace. The first time takes a minute or two." >&2
    quietly cmake -S "$root" -B "$root/build" -DCMAKE_BUILD_TYPE=Release
  fi
  quietly cmake --build "$root/build" --target perceptrace --parallel "$(cores)"
}

build_sanitized() {
  need "${build_packages[@]}" "${test_packages[@]}" clang libclang-rt-dev
  quietly cmake -S "$root" -B "$root/build/sanitized" -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_BUILD_TYPE=Debug -DPERCEPTRACE_SANITIZE=ON -DPERCEPTRACE_WERROR=ON
  quietly cmake --build "$root/build/sanitized" --parallel "$(cores)"
}
