# Sourced by run and test: makes .venv, and installs again when the pins have changed.
cd "$(dirname "$0")/.."

find_python() {
    for name in ${PYTHON:-python3 python python3.14 python3.13 python3.12 python3.11}; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "Ordvis needs Python 3.11 or newer. Install it, or set PYTHON to its path." >&2
    return 1
}

# install NAME REQUIREMENT
install() {
    if [ ! -x .venv/bin/pip ]; then
        python=$(find_python)
        "$python" -m venv --clear .venv
    fi
    wanted="$PWD $(cat pyproject.toml constraints.txt | cksum)"
    if [ "$(cat ".venv/installed-$1" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing Python packages into .venv ..." >&2
        .venv/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e "$2" >&2
        echo "$wanted" > ".venv/installed-$1"
    fi
}
