# Functions for the scripts that install tools. They need Debian and micromamba, and skip what is already there.

# from_conda NAME ARGUMENT...: an environment of its own in .tools/NAME, made by micromamba from the arguments.
from_conda() {
    local folder="$PWD/.tools/$1"
    [ -f "$folder/installed" ] && return
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${@:2}"
    touch "$folder/installed"
}

from_debian() {
    local missing=() as_root=()
    for package in "$@"; do
        [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] && return
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}
