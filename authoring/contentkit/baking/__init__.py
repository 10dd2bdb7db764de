"""From a valid project to a pack: resize, trim, pack, encode and publish."""
