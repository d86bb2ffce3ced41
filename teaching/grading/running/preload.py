"""What is loaded before any student's process is forked, so that none has to load it again."""

import contextlib
import os
import sys
from importlib import import_module
from typing import Any

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Shell(InteractiveShell):
    """IPython with no screen and no terminal. A line that needs one is passed over."""

    def _pass_over(self, *_: Any, **__: Any) -> None:
        pass

    # `%pip` and `!` go through `system`.
    system = ask_exit = enable_gui = showtraceback = showsyntaxerror = _pass_over
    init_virtualenv = _pass_over

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        if magic_name not in ("matplotlib", "conda", "mamba", "micromamba"):
            # Jupyter, Colab and VS Code each have magics that plain IPython lacks.
            with contextlib.suppress(UsageError):
                return super().run_line_magic(magic_name, line, _stack_depth + 1)
        return None

    def run_or_raise(self, source: str) -> None:
        self.run_cell(source).raise_error()  # type: ignore[no-untyped-call]


os.environ["MPLBACKEND"] = "agg"
for name in ("fairlib_data", "teaching.grading.running.child"):
    import_module(name)
if sys.platform == "linux":
    # If it cannot load, the child says why when it tries again.
    with contextlib.suppress(ImportError, RuntimeError):
        import_module("teaching.grading.running.linux")

SHELL = Shell.instance(config=Config(HistoryManager={"enabled": False}))
