#!/usr/bin/env bash
# More peers than one ENet host holds connect to one UDP port, and stay for longer than any timeout of silence.
# shellcheck source=isolated.sh
source "$(dirname "$0")/isolated.sh"
ulimit -n 4600
peers-probe 4500 15
