"""A bot that plays a built pack through the real scenes, with no window."""

import contentkit_runtime  # noqa: F401 - silences pygame's greeting before anything imports it
