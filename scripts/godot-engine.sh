#!/bin/sh
# Leaves a launcher for Godot at build/godot/godot: for $GODOT, or else the `godot` on PATH.
#
# Failing both, on Debian it unpacks the packages of the `unstable` suite in build/godot/engine,
# with the libraries that they need, and changes nothing else. Stable Debian has only Godot 3.
#
# build/godot/template is the release export template: Debian's, or with a Godot of your own,
# $GODOT_TEMPLATE if that is set. `build/godot/play GAME` starts a game that was exported with it.
set -eu

out=$(cd "$(dirname "$0")/.." && pwd)/build/godot
engine=$out/engine
packages='godot godot-template-release libgl1 libglx-mesa0 libgl1-mesa-dri'
mkdir -p "$out"
rm -f "$out/template"

quoted() {
    printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"
}

write_launcher() { # FILE COMMAND
    printf '#!/bin/sh\n%s "$@"\n' "$2" >"$1"
    chmod +x "$1"
}

own_apt() {
    apt-get -qq -o "Dir::Etc::SourceList=$engine/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$engine/apt/lists" -o "Dir::State::Status=$engine/apt/status" \
        -o "Dir::State::Extended_States=$engine/apt/extended" -o "Dir::Cache=$engine/apt/cache" \
        -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)" "$@"
}

unpack() {
    # shellcheck disable=SC2016 # apt fills in the field.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
    if [ -z "$mirror" ]; then
        echo "apt knows no Debian mirror. Run apt-get update, or set GODOT to Godot 4." >&2
        exit 1
    fi
    echo "Unpacking Debian's Godot into $engine" >&2
    rm -rf "$engine"
    mkdir -p "$engine/apt/lists/partial" "$engine/apt/cache/archives/partial"
    : >"$engine/apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror unstable main" \
        >"$engine/apt/sources.list"
    own_apt update
    # shellcheck disable=SC2086 # A list of words.
    own_apt install --yes --download-only --no-install-recommends $packages
    for package in "$engine"/apt/cache/archives/*.deb; do
        dpkg -x "$package" "$engine"
    done
    rm -rf "$engine/apt"
    : >"$engine/unpacked"
}

if found=$(command -v "${GODOT:-godot}"); then
    case $found in /*) ;; *) found=$PWD/$found ;; esac
    write_launcher "$out/godot" "exec $(quoted "$found")"
    write_launcher "$out/play" exec
    [ -z "${GODOT_TEMPLATE:-}" ] || cp "$GODOT_TEMPLATE" "$out/template"
    exit
fi
if [ -n "${GODOT:-}" ]; then
    echo "GODOT is $GODOT, which is no program." >&2
    exit 1
fi
if [ ! -e "$engine/unpacked" ]; then
    if [ -n "${GAMETAGS_NO_INSTALL:-}" ] || [ ! -e /usr/share/keyrings/debian-archive-keyring.gpg ]; then
        echo "Godot 4 is needed: put it on PATH as godot, or set GODOT to it." >&2
        exit 1
    fi
    unpack
fi

# They start through their own loader, since they need a newer C library than the machine has.
loader=$(ls "$engine"/usr/lib/*/ld-linux*)
libraries=$(dirname "$loader")
start="LIBGL_DRIVERS_PATH=$(quoted "$libraries/dri") exec"
search="--library-path $(quoted "$libraries:$libraries/pulseaudio")"
write_launcher "$out/godot" "$start $(quoted "$loader") $search $(quoted "$engine/usr/bin/godot")"

ln -s engine/usr/bin/godot-template-release "$out/template"
# A game takes the loader for its own program, and looks for its pack and libraries beside that.
# shellcheck disable=SC2016 # The launcher expands it.
copy='"${1%.*}.loader"'
write_launcher "$out/play" "cp $(quoted "$loader") $copy && $start $copy $search"
