# shellcheck shell=bash
# Sourced by the other scripts: installs Debian packages, and builds.

BUILD_PACKAGES=(gcc libc6-dev make cmake pkg-config libfyaml-utils libglib2.0-dev libjansson-dev libxxhash-dev libcsv-dev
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

# Debian's own Node.js will do, and so will a newer one from elsewhere.
need_node() {
  hash node npm 2>/dev/null || need_packages nodejs npm
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
  cmake -S . -B "$1" "${@:3}" >/dev/null
  cmake --build "$1" --target "$2" --parallel "$(nproc)" | { grep -E 'error|warning|FAILED' >&2 || true; }
}

build_program() {
  need_packages "${BUILD_PACKAGES[@]}" "$@"
  echo "Building build/combatd" >&2
  build build combatd
}
