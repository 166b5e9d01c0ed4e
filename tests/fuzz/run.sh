#!/usr/bin/env bash
# run.sh SECONDS TARGET: runs one fuzzer that tests/run.sh has built. What it finds stays in build-sanitize/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$2
found=build-sanitize/fuzz/$target
options=(-max_total_time="$1" -timeout=60 -rss_limit_mb=4096 -artifact_prefix="$found-")
if [ -f "tests/fuzz/$target.dict" ]; then options+=(-dict="tests/fuzz/$target.dict"); fi
mkdir -p "$found"
if ! "build-sanitize/$target" "${options[@]}" "$found" "tests/fuzz/seeds/$target" >"$found.log" 2>&1; then
  tail -n 60 "$found.log"
  exit 1
fi
echo "$target: $(tail -n 1 "$found.log")"
