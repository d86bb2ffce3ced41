"""Each learning management system's formats, and telling which one a file is in."""

from teaching.grading.systems.blackboard import Blackboard
from teaching.grading.systems.brightspace import Brightspace
from teaching.grading.systems.canvas import Canvas
from teaching.grading.systems.moodle import Moodle, MoodleWorksheet
from teaching.grading.systems.plain import Gradebook, Origin
from teaching.grading.systems.table import readings

# Canvas's names are the easiest to make by accident, so it is asked last.
SYSTEMS = (Brightspace, MoodleWorksheet, Moodle, Blackboard, Canvas)
MOST_BYTES = 20_000_000


def read_gradebook(
    content: bytes, id_column: str | None = None, name: object = "The roster"
) -> Gradebook:
    try:
        return _gradebook(content, id_column)
    except ValueError as error:
        raise ValueError(f"{name} {error}") from error


def _gradebook(content: bytes, id_column: str | None) -> Gradebook:
    if len(content) > MOST_BYTES:
        raise ValueError(f"is larger than {MOST_BYTES // 10**6} MB, which no gradebook is.")
    tables = [t for t in readings(content) if not id_column or t.place(id_column) is not None]
    for system in (*SYSTEMS, Gradebook):
        for table in tables:
            if system.fits(table) or (system is Gradebook and id_column):
                return system(table, id_column)
    wanted = id_column or " or ".join(Gradebook.HANDLES["number"])
    raise ValueError(f"has no column {wanted}. Name the column of ids with --id-column.")


def origin_of(path: str) -> Origin | None:
    """The outermost name that a system made, since students choose the inner ones."""
    parts = path.split("/")
    for length in range(1, len(parts) + 1):
        # The slash marks a folder, which only Moodle and Brightspace name.
        start = "/".join(parts[:length]) + "/" if length < len(parts) else path
        for system in SYSTEMS:
            if origin := system.origin(start):
                return origin
    return None


def is_clutter(path: str) -> bool:
    return any(system.is_clutter(path) for system in SYSTEMS)
