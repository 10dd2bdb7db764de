"""The authoring side of contentkit. Its interface is the `content` command.

The Python API is exactly the names in `__all__`; every module below is internal.
"""

__all__: list[str] = []
