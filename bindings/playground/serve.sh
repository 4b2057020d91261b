#!/usr/bin/env bash
# ./dev playground [PORT]: builds the page, and serves it on localhost.
set -euo pipefail
source tools/common.sh

port=${1:-8017}
if [ $# -gt 1 ] || [[ ! $port =~ ^[0-9]{1,5}$ ]] || ((10#$port > 65535)); then
    say "usage: ./dev playground [PORT], where a port is 1 to 65535, or 0 for any that is free"
    exit 2
fi

dist=$PWD/build/dist
source bindings/playground/steps.sh
javascript_step prepare
pack
exec node "$playground/tools/serve.js" "$page" "$port"
