"""`python -m roc_core` and `roc-explorer`."""

import io
import sys


class _WithoutPandas:
    """Arrow imports pandas if it can, which doubles the time that a small file takes."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.argv[1:2] == ["analyze"]:
        sys.meta_path.insert(0, _WithoutPandas())

    from roc_core.cli.main import main

    sys.exit(main(sys.argv[1:]))


if __name__ == "__main__":
    run()
