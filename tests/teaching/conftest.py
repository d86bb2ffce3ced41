import pytest

from tests.teaching.desk import Desk
from tests.teaching.papers import Paper
from tests.teaching.schools import Canvas


@pytest.fixture
def paper():
    return Paper


@pytest.fixture
def desk(tmp_path):
    """On Canvas, with a column for the 12 automatic points."""
    return Desk(tmp_path, Canvas(worth=12))
