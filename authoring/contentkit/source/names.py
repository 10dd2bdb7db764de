"""Makes names for files and save folders from titles."""

import hashlib
import re
import unicodedata

LONGEST_SLUG = 48


def slug(text: str) -> str:
    """Lower-case ASCII words joined by dashes. It is empty if `text` has no Latin letters."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:LONGEST_SLUG].strip("-")


def game_name(title: str) -> str:
    """The save folder of a game that names none. A change here would lose players' saves."""
    title = unicodedata.normalize("NFC", title)
    if title.isascii() and slug(title):
        return slug(title)
    # Titles in other scripts must not all share one folder.
    return f"{slug(title) or 'game'}-{hashlib.sha256(title.encode()).hexdigest()[:8]}"
