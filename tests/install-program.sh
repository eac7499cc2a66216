#!/bin/sh
# Installs what the tests need, if it is missing: browser, other-browsers, nginx, npm or actionlint.
set -eu
PATH="$PATH:/usr/sbin:.venv/programs/bin"

missing() { ! command -v "$1" >/dev/null; }

apt_install() {
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

conda_install() {
    action=$([ -d .venv/programs ] && echo install || echo create)
    micromamba "$action" --yes --quiet --prefix "$PWD/.venv/programs" --channel conda-forge "$1"
}

case $1 in
browser)
    # Ubuntu's package is only a pointer to a snap, so only Debian's is used.
    if [ -n "${CHROMIUM:-}" ] || ! missing chromium-headless-shell; then
        :
    elif grep -qsx ID=debian /etc/os-release; then
        apt_install chromium-headless-shell
    elif missing chromium; then
        .venv/bin/playwright install --with-deps chromium
    fi
    ;;
other-browsers)
    if missing firefox-esr || missing WebKitWebDriver || missing Xvfb; then
        apt_install firefox-esr webkit2gtk-driver xvfb
    fi
    "$0" geckodriver
    ;;
actionlint | geckodriver)
    # Debian does not package these.
    if ! missing "$1"; then
        :
    elif ! missing micromamba; then
        conda_install "$1"
    elif ! missing brew; then
        brew install "$1"
    else
        echo "The tests need $1. Install it, or micromamba to fetch it, and run make again." >&2
        exit 1
    fi
    ;;
*)
    # One test needs nginx 1.27.3, which is newer than Debian's.
    if [ "$1" = nginx ] && ! missing micromamba; then
        [ -x .venv/programs/sbin/nginx ] || conda_install "nginx>=1.27.3"
    elif ! missing "$1"; then
        :
    elif ! missing apt-get; then
        apt_install "$1"
    elif ! missing brew; then
        brew install "$1"
    else
        echo "The tests need $1. Install it, and run make again." >&2
        exit 1
    fi
    ;;
esac
