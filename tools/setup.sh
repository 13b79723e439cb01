#!/usr/bin/env bash
# Usage: setup.sh GROUP...
# Installs whichever packages of these groups in packages.txt are missing. Says nothing if none is.
set -euo pipefail
cd "$(dirname "$0")/.."

mapfile -t wanted < <(awk -v groups=" $* " '$1 !~ /^#/ && NF && index(groups, " " $1 " ") { print $2 }' packages.txt)

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    # Once the build has been configured, the list has done its job.
    if [[ $* != build || ! -f build/build.ninja ]]; then
        echo "This is not Debian, so nothing is installed for you. Retick needs the equivalents of:" >&2
        echo "    ${wanted[*]}" >&2
    fi
    exit 0
fi

installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
missing=()
for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
done
if ((${#missing[@]} == 0)); then
    exit 0
fi

as_root=()
if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi

apt_get() {
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o DPkg::Lock::Timeout=300 -o Acquire::Retries=3 -o Dpkg::Use-Pty=0 "$@" >&2 </dev/null
}

echo "Installing ${missing[*]}" >&2
# One broken third-party source fails the update, though the lists that we need may be fine.
apt_get update || true
if ! apt_get install -y --no-install-recommends "${missing[@]}"; then
    echo "Could not install these; install them yourself and try again: ${missing[*]}" >&2
    exit 1
fi
