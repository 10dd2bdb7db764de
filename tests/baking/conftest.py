import pytest

from atlases import Art


@pytest.fixture
def art(tmp_path):
    return Art(tmp_path)
