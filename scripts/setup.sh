#!/bin/sh
# Installing and building, for the scripts that source this file from a folder at the top of the
# tree. Nothing here reads standard input or writes to standard output: both belong to the game.

root=$(cd "$(dirname "$0")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)

# Debian's names. A release tarball comes with its configure script; a clone has to make one.
play_packages="gcc libc6-dev make pkg-config libuv1-dev libcjson-dev libsodium-dev libsqlite3-dev
    libedit-dev libssl-dev libqrencode-dev libwslay-dev libllhttp-dev gzip ca-certificates"
if [ -e "$root/.git" ] || [ ! -f "$root/configure" ]; then
    play_packages="$play_packages autoconf automake"
fi
# shellcheck disable=SC2034 # for the scripts
test_packages="$play_packages check python3-pytest python3-pytest-xdist python3-jsonschema
    python3-pyte mandoc zsh iproute2 util-linux openssl zbar-tools sqlite3 parallel
    chromium chromium-headless-shell chromium-driver python3-selenium python3-wsproto"

# Configure refuses a separate build tree once it has been run in the source tree.
build=$root/build
if [ -f "$root/config.status" ]; then
    build=$root
fi

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

# python_has PYTHON "PACKAGE...": whether it can import the module of each python3-* package.
python_has() (
    modules=sys
    for package in $2; do
        case $package in
        python3-pytest-xdist) modules="$modules, xdist" ;;
        python3-pil) modules="$modules, PIL" ;;
        python3-*) modules="$modules, ${package#python3-}" ;;
        esac
    done
    "$1" -c "import $modules" </dev/null >/dev/null 2>&1
)

# python_for "PACKAGE...": prints the one Python to use for them all. That is the first on PATH if it
# has every module, and otherwise the system's, which is the only one that sees Debian's packages.
python_for() {
    if python_has python3 "$1"; then echo python3; else echo /usr/bin/python3; fi
}

has_header() {
    echo "#include <$1>" | ${CC:-cc} -E -
}

# provided PACKAGE PYTHON
# Asks for what the package provides, so that a copy from anywhere else counts too.
provided() {
    case $1 in
    gcc) ${CC:-cc} --version ;;
    libc6-dev) has_header stdio.h ;;
    libuv1-dev) pkg-config --exists libuv ;;
    libcjson-dev | libsodium-dev | libedit-dev | check) pkg-config --exists "${1%-dev}" ;;
    libssl-dev | libqrencode-dev) pkg-config --exists "${1%-dev}" ;;
    libwslay-dev) has_header wslay/wslay.h ;;
    libllhttp-dev) pkg-config --exists libllhttp || has_header http_parser.h ;;
    libsqlite3-dev) pkg-config --exists sqlite3 ;;
    ca-certificates) ! command -v apt-get || [ -s /etc/ssl/certs/ca-certificates.crt ] ;;
    python3-*) python_has "$2" "$1" ;;
    chromium-driver) command -v chromedriver ;;
    iproute2) command -v ip ;;
    zbar-tools) command -v zbarimg ;;
    parallel) parallel --version | grep GNU ;; # moreutils has another
    util-linux) command -v unshare ;;
    *) command -v "$1" || dpkg-query -W -f '${Status}' "$1" | grep 'ok installed' ;;
    esac >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

# logged WHAT COMMAND...: shows the command's output only if it fails.
logged() {
    what=$1
    shift
    output=$("$@" </dev/null 2>&1) && return
    printf '%s\n' "$output" | tail -n 60 >&2
    fail "$what failed."
}

# install_missing "PACKAGE..."
install_missing() {
    missing=
    python=$(python_for "$1")
    for package in $1; do
        provided "$package" "$python" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    command -v apt-get >/dev/null ||
        fail "Please install your system's equivalents of these Debian packages:$missing"
    if [ "$(id -u)" -eq 0 ]; then
        say "Installing:$missing"
    elif command -v sudo >/dev/null; then
        say "Installing, with sudo:$missing"
    else
        fail "Please run this as root, then try again: apt-get install$missing"
    fi
    # One broken source fails the update, though the others may have all that is needed.
    apt_get update </dev/null >&2 || true
    # Debian 12 and Ubuntu 24.04 have only llhttp's forerunner.
    apt-cache show libllhttp-dev 2>/dev/null | grep -q '^Version' ||
        missing=$(echo "$missing" | sed 's/libllhttp-dev/libhttp-parser-dev/')
    # shellcheck disable=SC2086 # a list of words
    logged "Installing" apt_get install -y --no-install-recommends $missing
}

# The linters of the page, and the accessibility checker of its tests.
install_node_modules() (
    cd "$root" && mkdir -p build || exit
    exec 8>build/npm-lock
    ! command -v flock >/dev/null || flock 8
    [ -z "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ] || exit 0
    install_missing npm
    logged "npm ci" npm ci --ignore-scripts --no-audit --no-fund
)

# configure_tree FOLDER [FLAG...]: FOLDER is the top of the source tree, or directly under it.
configure_tree() (
    cd "$root" || exit
    if [ ! -f configure ] || [ ! -f Makefile.in ]; then
        logged "autoreconf" autoreconf -i
    fi
    mkdir -p "$1" && cd "$1" || exit
    shift
    # A relative path, because Automake refuses one with a space in it.
    if [ "$PWD" = "$root" ]; then top=.; else top=..; fi
    logged "Configuring" "$top/configure" "$@"
)

# build_tree FOLDER TARGET...
build_tree() {
    logged "Building" make -s -j "$cores" -C "$@"
}

# For the second and later runs of the tests: the page is the same whatever built the server.
skip_browser_tests() {
    export PYTEST_ADDOPTS="-m 'not browser${DICE_QUICK:+ and not heavy}' ${PYTEST_ADDOPTS:-}"
}

# prepare "PACKAGE..." TARGET: installs, configures and builds in $build, as far as is needed.
prepare() (
    mkdir -p "$root/build"
    exec 9>"$root/build/lock"
    if command -v flock >/dev/null && ! flock -w 2 9; then
        say "Waiting for the set-up that another terminal has started..."
        flock 9
    fi
    install_missing "$1"
    if ! make -q -C "$build" dice dice-server </dev/null >/dev/null 2>&1; then
        say "Building dice..."
    fi
    if [ ! -f "$build/Makefile" ]; then
        # shellcheck disable=SC2086 # a list of words
        configure_tree "$build" ${DICE_CONFIGURE_FLAGS:-} || exit
    elif [ "$2" = check-programs ] && ! grep -q '^check_PROGRAMS' "$build/Makefile"; then
        # Check has been installed since the tree was configured.
        cd "$build" && logged "Configuring" ./config.status --recheck || exit
    fi
    build_tree "$build" "$2"
)
