# shellcheck shell=bash
# `./run test`. It is sourced by ./run, whose variables and functions it uses.
: "${root:?}" "${target:?}"

# Never put on PATH: the OpenCV bindings are built anew whenever PATH changes.
venv=$target/venv
export XDG_STATE_HOME=$target/tmp/state KIBITZ_PYTHON=$venv/bin/python

set_up_python() { make_venv "$venv" "$root/test/requirements.txt"; }

# Ubuntu has Chromium only as a snap, which cannot read the tests' files in /tmp. So there Playwright
# fetches its own.
set_up_browser() {
    [[ -z ${KIBITZ_CHROMIUM:-} ]] || return 0
    local name
    grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release || need chromium chromium
    for name in chromium google-chrome; do
        KIBITZ_CHROMIUM=$(command -v "$name") && [[ $KIBITZ_CHROMIUM != /snap/* ]] && break
        KIBITZ_CHROMIUM=
    done
    if [[ -z $KIBITZ_CHROMIUM ]]; then
        KIBITZ_CHROMIUM=$(cd page && node -p 'require("playwright-core").chromium.executablePath()')
        [[ -x $KIBITZ_CHROMIUM ]] || (cd page && npx playwright-core install --with-deps --no-shell chromium)
    fi
    export KIBITZ_CHROMIUM
}

set_up_for_all_tests() {
    set_up_for_robot
    install_packages cmake cppcheck cyclonedds-dev cyclonedds-tools ffmpeg fonts-dejavu-core gnugo \
        guile-3.0 iproute2 libheif-examples libosmesa6 librsvg2-bin liburdfdom-tools nftables \
        ninja-build openssl shellcheck swi-prolog-nox
    # After Debian 12, libheif's codecs are packages of their own.
    if apt-cache show libheif-plugin-x265 >/dev/null 2>&1; then
        install_packages libheif-plugin-libde265 libheif-plugin-x265
    fi
    need npm nodejs npm
    if ! cmp -s page/{,node_modules/}package-lock.json; then
        say "installing with npm, in $root/page: the page's linters and its browser's driver"
        (cd page && npm ci --silent --no-audit --no-fund && cp package-lock.json node_modules)
    fi
    if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
        say "installing with rustup: rustfmt clippy"
        rustup component add rustfmt clippy
    fi
    set_up_browser
    set_up_python
    # Ubuntu 24.04 denies user namespaces by default. That is the user's to change, and not this script's.
    unshare --map-root-user --net ip link set lo up 2>/dev/null ||
        say "the tests of several hosts will fail without user namespaces: see docs/contributing.md"
}

# test_crate FOLDER [ARGUMENT...]
test_crate() {
    local manifest=(--locked --manifest-path "$1/Cargo.toml") needed
    needed=$(cargo tree "${manifest[@]}" --prefix none)
    [[ $needed != *opencv* && $needed != *rusqlite* ]] || set_up_for_robot
    [[ $needed != *kibitz-stand-ins* ]] || need ffmpeg ffmpeg
    case ${1##*/} in
        games | heaps) need swipl swi-prolog-nox ;;
        interpret) install_packages guile-3.0 swi-prolog-nox && set_up_python ;;
        cli) set_up_for_all_tests ;;
    esac
    cargo test --release "${manifest[@]}" "${@:2}"
}

lint_all_but_rust() {
    shellcheck run test/run.sh .ci/run deb/build test/ros/with-jazzy
    npm --prefix page run --silent check
    cppcheck --quiet --error-exitcode=1 --enable=warning,style test/sros2/client.c \
        test/ros/timed_wait.c test/stand-ins/src/v4l2.c rig/v4l2.c
    "$venv/bin/ruff" format --no-cache --check .
    "$venv/bin/ruff" check --no-cache .
    "$venv/bin/mypy" --strict --ignore-missing-imports --cache-dir "$target/mypy" \
        examples crates/{game/engine,game/heaps,robot/ros}/benches crates/sight/reader/train \
        crates/game/games/tests/open_spiel rig
}

run_tests() {
    cd "$root" || exit
    local folder
    for folder in crates/*/* nodes; do
        [[ ${folder##*/} != "${1:-}" || $1 == ros ]] || { test_crate "$folder" "${@:2}"; return; }
    done
    # One set of features serves colcon, the tests and clippy, so that everything is compiled once.
    local all=(--release --locked --workspace --features ros) jazzy=test/ros/with-jazzy
    set_up_for_all_tests
    if [[ ${1:-} == ros ]]; then
        $jazzy colcon build
        $jazzy cargo test "${all[@]}" --test ros "${@:2}"
        return
    fi
    cargo fmt --all --check
    lint_all_but_rust
    $jazzy colcon build
    $jazzy cargo test "${all[@]}" --no-run "$@"
    # Many tests wait for real time to pass, so clippy gets the cores that they leave idle.
    $jazzy cargo test "${all[@]}" "$@" &
    tests=$!
    trap 'kill $tests 2>/dev/null' EXIT
    sleep 10
    nice -n 19 $jazzy cargo clippy --quiet "${all[@]}" --all-targets -- -D warnings
    wait $tests
    trap - EXIT
}
