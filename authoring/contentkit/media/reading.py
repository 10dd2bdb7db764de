"""What all asset files share: being read, and the ways in which they are not what they seem."""

from pathlib import Path


class BadAssetError(Exception):
    """`problem` completes a sentence that starts with the file's name."""

    def __init__(self, problem: str, help: str, code: str = "bad-asset") -> None:
        super().__init__(problem)
        self.problem, self.help, self.code = problem, help, code


EXPORT_AGAIN = "Export or copy it again."


def read_asset(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise BadAssetError(f"cannot be read: {error.strerror}", "Check its permissions.") from None
    if not data:
        raise BadAssetError("is an empty file", EXPORT_AGAIN)
    if data.startswith(b"version https://git-lfs"):
        raise BadAssetError("is a Git LFS pointer, not the file itself", "Run `git lfs pull`.")
    return data
