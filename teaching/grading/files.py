"""Writing a file so that it is never seen half written."""

import os
import secrets
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """If this fails or is killed, the old file is still there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(content)
        os.replace(draft, path)
    except OSError as error:
        advice = "It is unchanged. Close it if it is open, and run the command again."
        raise OSError(f"{path} could not be written ({error.strerror}). {advice}") from error
    finally:
        draft.unlink(missing_ok=True)
