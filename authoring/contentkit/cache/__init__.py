"""A content-addressed cache that projects, branches, CI runs and concurrent builds can share."""

from contentkit.cache.store import Cache, file_stamp

__all__ = ["Cache", "file_stamp"]
