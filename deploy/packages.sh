# shellcheck shell=bash
# Sourced by the other scripts: checks the toolchain, installs Debian packages, and builds.

PRESETS=(--presets-file deploy/cmake/presets.json)
BUILD_PACKAGES=(libc6-dev make pkg-config libfyaml-utils libglib2.0-dev libjansson-dev libxxhash-dev libcsv-dev
  libinih-dev libsqlite3-dev libpq-dev libzstd-dev libssl-dev libjwt-dev libev-dev libwebsockets-dev
  libwebsockets-evlib-ev libmicrohttpd-dev libcurl4-openssl-dev)
# shellcheck disable=SC2034
CLUSTER_PACKAGES=(postgresql haproxy openssl curl)

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
  local package missing=()
  for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_tool NAME OLDEST COMMAND...: the command prints the tool's version. Debian 12's own packages are too old.
need_tool() {
  local version
  version=$("${@:3}" 2>/dev/null | grep -Eo -m 1 '[0-9]+(\.[0-9]+)+') || true
  printf '%s\n' "$2" "${version:-0}" | sort -VC && return
  echo "combatd needs $1 $2 or later, and $3 is ${version:-missing}. Install it (conda-forge has it) first on PATH." >&2
  exit 1
}

need_compiler() {
  need_tool GCC 16 "${CC:-cc}" -dumpfullversion
  need_tool CMake 4.4 cmake --version
}

need_node() {
  need_tool Node.js 26 node --version
}

# build PRESET [CMAKE_BUILD_OPTION...]
build() {
  # A folder that another compiler left must be configured afresh.
  cmake "${PRESETS[@]}" --preset "$1" &>/dev/null || cmake "${PRESETS[@]}" --preset "$1" --fresh >/dev/null
  cmake --build "${PRESETS[@]}" --preset "$@" --parallel "$(nproc)" | { grep -E 'error|warning|FAILED' >&2 || true; }
}

build_program() {
  need_compiler
  need_packages "${BUILD_PACKAGES[@]}" "$@"
  echo "Building build/combatd" >&2
  build release
}
