"""A quick start for processes that read one table and end."""

import sys


class _WithoutPandas:
    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def without_pandas() -> None:
    """Arrow imports pandas if it can, which doubles the time that a small file takes."""
    sys.meta_path.insert(0, _WithoutPandas())
