# shellcheck shell=bash
# An apt of the build's own. It reads the machine's mirror, but keeps its lists and downloads in a folder and installs
# nothing, so it needs no root. Scripts source this file.

# Prints "URL RELEASE COMPONENT" for each of the machine's sources that is Debian's or Ubuntu's own.
own_sources() {
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format '$(ORIGIN) $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' |
        sed -nE 's/^(Debian|Ubuntu) //p' | sort -u | grep . && return
    echo "apt knows no mirror of Debian or Ubuntu: run \`apt-get update\` first" >&2
    return 1
}

# debian_source RELEASE: prints the same for a release of Debian, such as trixie, on the machine's mirror.
debian_source() {
    # shellcheck disable=SC2016 # apt expands this
    apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n "1s/\$/ $1 main/p" | grep . && return
    echo "apt knows no mirror of Debian, which is needed for $1" >&2
    return 1
}

# use_private_apt FOLDER {deb|deb-src} SOURCES [ARCHITECTURE]: later apt commands know only these sources, and take it
# that nothing is installed. The lists are fetched again after a day.
use_private_apt() {
    local folder type=$2 sources=$3 architecture=${4:-$(dpkg --print-architecture)}
    mkdir -p "$1"/{lists,archives}/partial "$1/settings"
    folder=$(realpath "$1")
    sed "s/^/$type /" <<<"$sources" >"$folder/sources.list"
    # The machine's settings hold its proxy. Its hooks, which act on the machine, are cleared by the file read last.
    cat >"$folder/settings/apt.conf" <<TEXT
Dir::Etc::main "$folder/settings/last.conf";
TEXT
    cat >"$folder/settings/last.conf" <<TEXT
#clear APT::Update;
#clear APT::Architectures;
APT { Architecture "$architecture"; Architectures { "$architecture"; }; Install-Recommends false; };
APT::Sandbox::User "$(id --user --name)";
Acquire::Languages none;
Dir::Cache "$folder";
Dir::Cache::pkgcache pkgcache.bin;
Dir::Etc { sourcelist "$folder/sources.list"; sourceparts /dev/null; preferencesparts /dev/null; };
Dir::State "$folder";
Dir::State::status /dev/null;
TEXT
    export APT_CONFIG=$folder/settings/apt.conf
    [[ -n $(find "$folder" -maxdepth 1 -name updated -mtime -1) ]] && cmp -s "$folder"/{sources.list,updated} && return
    apt-get update -qq --error-on=any >&2 && cp "$folder"/{sources.list,updated}
}
