#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Its own Python may be too old, so uv finds one.
set -euo pipefail
cd "$(dirname "$0")"
if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --target .uv uv
# Outside root's home, because a student's code does not run as root.
export UV_PYTHON_INSTALL_DIR="$PWD/.python"
.uv/bin/uv venv --python ">=3.11,<3.15" .venv
# All that the instructor's machine has, so that a notebook may import the same things.
.uv/bin/uv pip install --python .venv --compile-bytecode --requirement requirements.txt
.uv/bin/uv pip install --python .venv --no-deps --editable .
.venv/bin/python -c "import matplotlib.pyplot"  # builds the list of fonts, once
