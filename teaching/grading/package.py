"""The files of the course's package, which are all that a student's code is given."""

from importlib.resources import files
from pathlib import Path


def data_files() -> list[Path]:
    """Only tables that have a datasheet: a gradebook saved beside them is not one of them."""
    folder = Path(str(files("fairlib_data")))
    sheets = [sheet for sheet in sorted(folder.glob("*.md")) if sheet.with_suffix(".csv").exists()]
    return [folder / "__init__.py", *sheets, *(sheet.with_suffix(".csv") for sheet in sheets)]
