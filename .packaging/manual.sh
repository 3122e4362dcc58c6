#!/usr/bin/env bash
# manual.sh PROGRAM OUT.gz: the program's manual page. Each of its commands gets a section, from that command's --help.
set -euo pipefail
program=$1
sections=$(mktemp)
trap 'rm "$sections"' EXIT

# Text that keeps its lines.
verbatim() { echo .nf; sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/'; echo .fi; }

{
    cat "$(dirname "$0")/$(basename "$program").man"
    echo '[=EXAMPLES]'
    "$program" --help | sed -n '/^Examples:/,$p' | tail -n +2 | verbatim
    for command in $("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
        echo "[THE ${command^^} COMMAND]"
        "$program" "$command" --help | verbatim
    done
} >"$sections"
help2man --no-info --section 6 --include "$sections" "$program" | gzip -9n >"$2"
