# Shared by `play` and `test`: installs what is missing, and nothing when nothing is.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

stop() {
    echo "$*" >&2
    exit 2
}

need_system_packages() {
    command -v dpkg-query >/dev/null || return 0
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    local cure="Install them with: sudo apt install ${missing[*]}"
    if [[ -t 0 ]]; then
        read -r -p "These system packages are missing: ${missing[*]}. Install them? [Y/n] " reply
        [[ $reply != [nN]* ]] || stop "$cure"
    fi
    ((EUID == 0)) || sudo=(sudo)
    {
        "${sudo[@]}" apt-get update -qq </dev/null || true
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}" </dev/null
    } >&2 || stop "Some system packages could not be installed. $cure"
}

# The argument is an extra in brackets, or empty.
need_python_packages() {
    local stamp="$venv/installed$1" wanted
    wanted="$root $(cksum <"$root/pyproject.toml")"
    [[ $(cat "$stamp" 2>/dev/null) != "$wanted" ]] || return 0
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        stop "Tortoise needs Python 3.11 or later: Debian 12, Ubuntu 24.04, or newer."
    echo "Installing into $venv. This needs the network, once." >&2
    { python3 -m venv "$venv" && "$venv/bin/python" -m pip install -q -e "$root$1"; } >&2 </dev/null ||
        stop "The installation failed. Check the network, and run this again."
    echo "$wanted" >"$stamp"
}

playing_needs=(python3-venv libportaudio2 libasound2-plugins libatomic1 espeak-ng)
