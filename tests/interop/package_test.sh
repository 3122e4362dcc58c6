#!/usr/bin/env bash
# The Debian packages and the tarball each play a match away from the source tree, as a user who is not root.
# shellcheck source=../e2e/harness.sh
source "$(dirname "$0")/../e2e/harness.sh"
"$source_root/run" package >package.log 2>&1 || fail "./run package failed"
packages=$source_root/build/packages

# play PREFIX
play() {
    local home=$scratch/home
    rm -rf "$home" && install -d -o nobody "$home"
    env -i HOME="$home" PATH="$1/bin:/usr/bin:/bin" setpriv --reuid nobody --regid nogroup --clear-groups bash -ec '
        cd
        farplane-server --bind 127.0.0.1 --port 0 --duration 30s >server.log &
        trap "kill $!" EXIT
        until address=$(grep -m 1 listening server.log | grep -oE "127\.0\.0\.1:[0-9]+"); do sleep 0.1 && kill -0 $!; done
        farplane-bots "$address" --count 4 --duration 3s --quiet --json bots.json &
        farplane connect "$address" --headless --autopilot --duration 2s --screenshot game.png
        wait $!' >play.log 2>&1 || fail "the programs in $1 did not play"
    expect_json "$home/bots.json" '.joined == 4 and .dropped == 0'
    [[ -s $home/game.png ]] || fail "there is no screenshot"
    for program in farplane farplane-server farplane-bots farplane-directory; do
        zgrep -q 'SH EXAMPLES' "$1/share/man/man6/$program.6.gz" || fail "$program has no manual page"
    done
    desktop-file-validate "$1/share/applications/farplane.desktop"
}

chmod a+rx "$scratch"
mkdir debs tarball
for package in "$packages"/*.deb; do dpkg-deb --extract "$package" debs; done
play "$scratch/debs/usr"
tar -xzf "$packages"/*-linux-"$(uname -m)".tar.gz --strip-components 1 -C tarball
play "$scratch/tarball"

# `./run systems tarball` tries it where these are not installed. nghttp2 is needed only by another library.
loaded=$(ldd tarball/bin/farplane)
for library in sfml-window SDL2 icudata nghttp2; do
    grep -q "lib$library.* => $scratch/tarball/" <<<"$loaded" || fail "the tarball does not use its own lib$library"
done
! grep -E "lib(c|stdc\+\+|GL|X11)\.so.* => $scratch" <<<"$loaded" || fail "the tarball replaces a system's library"
for source in libsfml nghttp2 libcereal unifont; do
    [[ -s tarball/share/doc/farplane/licences/$source.txt ]] || fail "the tarball lacks the licence of $source"
done

dpkg-deb --field "$packages"/farplane_*.deb Depends | grep -q libsfml || fail "the game does not ask for SFML"
! dpkg-deb --field "$packages"/farplane-server_*.deb Depends | grep -E 'sfml|libx11' || fail "the server needs a desktop"
server_needs=$(dpkg-deb --field "$packages"/farplane-server_*.deb Depends)
for package in procps libicu; do grep -q $package <<<"$server_needs" || fail "the server does not ask for $package"; done
dpkg-deb --field "$packages"/farplane_*.deb Depends | grep -q libcurl || fail "the game does not ask for libcurl"

# The images are not built here, so each one's list of libraries is compared with what its package found.
check_image() {
    for library in $(dpkg-deb --field "$packages/$1"_*.deb Depends | grep -oE 'z?lib[a-z-]*[a-z]' |
        grep -vxE 'libc|libgcc-s|libstdc'); do
        grep -q "$library" "$source_root/server/deploy/$2" || fail "$2 lacks $library"
    done
}
check_image farplane-server Dockerfile
check_image farplane-directory directory.Dockerfile
echo "Both play."
