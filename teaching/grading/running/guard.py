"""Where the kernel does not confine the code, Python itself stops the accidents.

This is an audit hook. It is no defense against someone who sets out to get around it.
"""

import multiprocessing
import os
import sys
import threading
from pathlib import Path
from typing import Any

REFUSED = (
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"),
    *("os.fork", "os.forkpty", "_winapi.CreateProcess", "os.kill", "os.killpg"),
    *("socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo"),
    *("socket.gethostbyname", "os.link", "os.symlink"),
)
CHANGES = (
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "shutil.rmtree"),
    *("os.chmod", "os.chown", "os.utime", "sqlite3.connect"),
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def _exit_with_the_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        os._exit(1)


def install(folder: Path, secrets: list[Path]) -> None:
    writable = [folder.resolve(), Path(os.devnull).resolve()]
    hidden = [secret.resolve() for secret in secrets]

    def is_within(name: Any, places: list[Path]) -> bool:
        path = Path(os.fsdecode(name)).resolve()
        return any(path.is_relative_to(place) for place in places)

    def is_refused(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open":
            names, changes = arguments[:1], bool(arguments[2] & WRITING)
        elif event in CHANGES:
            names, changes = arguments, True
        else:
            return event in REFUSED
        paths = [name for name in names if isinstance(name, str | bytes | os.PathLike)]
        if changes:
            return not all(is_within(path, writable) for path in paths)
        return any(is_within(path, hidden) for path in paths)

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if is_refused(event, arguments):
            raise PermissionError(f"{event} is not allowed while homework is graded")

    threading.Thread(target=_exit_with_the_grader, daemon=True).start()
    sys.dont_write_bytecode = True
    sys.addaudithook(check)
