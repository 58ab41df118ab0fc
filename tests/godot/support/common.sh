# shellcheck shell=sh
# For each suite's test.sh, which runs at the root of the tree with the add-on built.

built=$PWD/build/godot
godot=$built/godot

# Godot's settings and user:// stay out of the home folder.
export XDG_CONFIG_HOME="$built/home/config" XDG_DATA_HOME="$built/home/data" \
    XDG_CACHE_HOME="$built/home/cache"

# Copies a project to build/godot/projects/NAME, with the add-on and support/*.gd, and sets `project`.
copy_project() { # NAME FOLDER
    project=$built/projects/$1
    rm -rf "$project"
    mkdir -p "$project/support" "$project/.godot"
    cp -R "$2/." "$built/addons" "$project"
    cp tests/godot/support/*.gd "$project/support"
    # All that a game needs of an import, when it has no assets and no class_name.
    echo res://addons/gametags/gametags.gdextension >"$project/.godot/extension_list.cfg"
}

# Fails, and shows the log, if Godot's output has an error, a warning or a leak in it.
check_log() { # FILE
    if grep -qE '^(SCRIPT ERROR|ERROR|WARNING)|leaked|still in use|handle_crash' "$1"; then
        cat "$1"
        echo "Godot complained in $1" >&2
        return 1
    fi
}

# Runs Godot on `project` with no window, and checks its status and its output.
run_godot() { # LOG_NAME ARGUMENT...
    log=$project.$1.log
    shift
    if ! timeout 300 "$godot" --headless --path "$project" "$@" >"$log" 2>&1; then
        cat "$log"
        return 1
    fi
    check_log "$log"
}

# Runs the project's test_*.gd. They judge the errors that they cause; after them, there may be none.
run_tests() { # ARGUMENT...
    log=$project.log
    passed=0
    timeout 300 "$godot" --headless --path "$project" "$@" --script support/run.gd >"$log" 2>&1 ||
        passed=1
    grep -E '^FAILED|^[0-9]+ tests' "$log" || cat "$log"
    sed -n '/^[0-9]* tests, /,$p' "$log" >"$log.end"
    check_log "$log.end" && return "$passed"
}
