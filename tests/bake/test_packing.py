from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from contentkit.bake.packing import plan_pages
from contentkit_runtime.geometry import Rect

SIDE, PADDING = 64, 2


@given(st.lists(st.tuples(st.integers(1, 70), st.integers(1, 70)), max_size=40))
def test_every_sprite_lies_on_one_page_and_clear_of_the_others(sizes):
    sizes = {str(number): size for number, size in enumerate(sizes)}
    pages = plan_pages(sizes, SIDE, PADDING)
    assert sorted(name for page in pages for name in page.positions) == sorted(sizes)
    for page in pages:
        rects = [Rect(*at, *sizes[name]) for name, at in page.positions.items()]
        assert all(Rect(0, 0, *page.size).overlap(rect) == rect for rect in rects)
        assert not any(a.inset(-PADDING, -PADDING).overlap(b) for a, b in combinations(rects, 2))
        assert max(page.size) <= SIDE or len(rects) == 1


def test_sprites_that_just_fit_share_a_page():
    (page,) = plan_pages(dict.fromkeys("abcd", (31, 31)), SIDE, PADDING)
    assert page.size == (64, 64)
