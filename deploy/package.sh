#!/usr/bin/env bash
# Builds build/combatd_VERSION_ARCHITECTURE.deb.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=deploy/packages.sh
. deploy/packages.sh

build_program dpkg-dev file
cpack --config build/CPackConfig.cmake -B build
