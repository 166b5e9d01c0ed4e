#!/usr/bin/env bash
# Installs what is missing, builds, and runs every check. With --long, also the soak and ten minutes of each fuzzer.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=deploy/packages.sh
. deploy/packages.sh

fuzz_seconds=4
case "${1:-}" in
--long) export COMBATD_LONG=1 && fuzz_seconds=600 ;;
"") ;;
*) echo "usage: tests/run.sh [--long]" >&2 && exit 2 ;;
esac
cores=$(nproc)

step() {
  printf '\n== %s (at %d s)\n' "$1" "$SECONDS"
}

declare -A background=()

stop_background() {
  local group
  for group in "${background[@]}"; do kill -- "-$group" 2>/dev/null || true; done
}
trap stop_background EXIT

# Runs a function at the lowest priority, in a process group of its own, and keeps its output until it ends.
start_in_background() {
  set -m
  (
    set +m
    renice -n 19 -p "$BASHPID" >/dev/null
    "$1"
  ) </dev/null &>"build/$1.log" &
  background[$1]=$!
  set +m
}

finish_in_foreground() {
  local status=0
  wait "${background[$1]}" || status=$?
  unset "background[$1]"
  cat "build/$1.log"
  return "$status"
}

sources() {
  find "$@" -not -path '*/node_modules/*' -type f
}

# unpack_tool PACKAGE FILE: for a program whose package would start a server if it were installed.
unpack_tool() {
  [ -x "build/tools/$2" ] && return
  echo "Unpacking $2 from Debian's $1 package into build/tools" >&2
  apt-cache show "$1" >/dev/null 2>&1 || as_root apt-get update -qq
  mkdir -p build/tools
  (cd build/tools && apt-get download -qq "$1" 2>/dev/null && dpkg-deb --fsys-tarfile "$1"_*.deb |
    tar -x "./$2" && rm "$1"_*.deb)
}

step "Setting up"
need_compiler
need_node
need_packages "${BUILD_PACKAGES[@]}" "${CLUSTER_PACKAGES[@]}" libcmocka-dev clang-22 libclang-rt-22-dev clang-format-22 \
  clang-tidy-22 lld-22 llvm-22 shellcheck shfmt libfaketime chromium sqlite3 jq python3-websocket dpkg-dev file binutils
npm ci --prefix tests --silent
unpack_tool prometheus usr/bin/promtool
unpack_tool pgbouncer usr/sbin/pgbouncer
need_packages libevent-2.1-7 libc-ares2 # for pgbouncer
ulimit -n "$(ulimit -Hn)"

step "Formatting and lint"
sources service api tests -name '*.[ch]' | xargs clang-format-22 --dry-run -Werror
sources deploy tests .ci \( -name '*.sh' -o -name run \) | xargs shellcheck -x
sources deploy tests .ci \( -name '*.sh' -o -name run \) | xargs shfmt -i 2 -d
npm run --prefix tests --silent lint
node proto/generate/index.js --check

step "Building the program with GCC for release, and with Clang under the sanitizers"
build tests
# The end-to-end tests also run those two on PostgreSQL.
build sanitize --target combatd test_store test_migrations
# GLib's own allocator would hide faults from the sanitizers.
export G_SLICE=always-malloc

unit_tests() {
  build sanitize
  build threads
  ctest "${PRESETS[@]}" --preset sanitize
  # Its golden hash must be the same from both compilers.
  build/test_properties
}

tidy() {
  sources service api tests -name '*.c' | xargs -P "$cores" -n 1 clang-tidy-22 -p build-sanitize --quiet 2>&1 |
    { grep -v 'warnings\? generated' || true; }
}

# These use the time for which the end-to-end tests only wait.
start_in_background unit_tests
start_in_background tidy

step "End-to-end tests"
COMBATD_PROGRAM=$PWD/build-sanitize/combatd node --test --test-reporter=spec --test-concurrency=4 \
  tests/e2e/*/*.test.js tests/conformance/*.test.js

step "Unit tests"
finish_in_foreground unit_tests

step "The threads under ThreadSanitizer"
COMBATD_PROGRAM=$PWD/build-threads/combatd TSAN_OPTIONS=halt_on_error=1 node --test --test-reporter=spec \
  tests/e2e/store/{durability,records}.test.js

step "Fuzzing"
for source in tests/fuzz/fuzz_*.c; do basename "$source" .c; done |
  xargs -P "$cores" -n 1 tests/fuzz/run.sh "$fuzz_seconds"

step "clang-tidy"
finish_in_foreground tidy

if [ -n "${COMBATD_LONG:-}" ]; then
  step "Soak"
  node --test --test-reporter=spec tests/soak/soak.js
fi
echo "All checks passed in $SECONDS s"
