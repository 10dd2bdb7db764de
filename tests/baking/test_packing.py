import math
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contentkit.baking.packing import plan_pages
from contentkit_runtime.geometry import Rect

SIDE = 64
sizes = st.tuples(st.integers(1, 70), st.integers(1, 70)) | st.tuples(
    st.integers(1, 20), st.integers(1, 20)
)


@given(
    st.lists(st.lists(sizes, min_size=1, max_size=3), max_size=20), st.integers(0, 3), st.booleans()
)
def test_every_sprite_lies_on_one_page_and_clear_of_the_others(units, padding, power_of_two):
    flat = [size for unit in units for size in unit]
    pages = list(plan_pages(units, SIDE, padding, power_of_two))
    assert sorted(place[0] for page in pages for place in page.places) == list(range(len(flat)))
    for page in pages:
        rects = [Rect(x, y, *flat[number]) for number, x, y in page.places]
        assert all(Rect(0, 0, *page.size).overlap(rect) == rect for rect in rects)
        assert not any(a.inset(-padding, -padding).overlap(b) for a, b in combinations(rects, 2))
        assert max(page.size) <= SIDE or len(rects) == 1
        assert not power_of_two or all(side.bit_count() == 1 for side in page.size)


def test_sprites_that_just_fit_share_a_page():
    assert [page.size for page in plan_pages([[(31, 31)]] * 4, SIDE, 2)] == [(64, 64)]


@pytest.mark.parametrize(("count", "least"), [(12, 0.87), (60, 0.93), (600, 0.96)])
def test_pages_are_well_filled_even_where_one_is_not_full(count, least):
    rng = random.Random(count)
    units = [[(rng.randint(20, 200), rng.randint(20, 200))] for _ in range(count)]
    used = sum((width + 2) * (height + 2) for ((width, height),) in units)
    assert used >= least * sum(math.prod(page.size) for page in plan_pages(units, 2048, 2))


def test_a_background_that_would_waste_room_lies_alone():
    pages = plan_pages([[(1920, 1080)], [(800, 640)]], 2048, 2)
    assert [page.size for page in pages] == [(1920, 1080), (800, 640)]
