"""The one error that users are shown."""


class Problem(ValueError):
    """Input that cannot be analysed. The message names the cause and the way out.

    `option` names the option that settles it, so that each view can point to its own control or flag.
    """

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message, option)
        self.option = option

    def __str__(self) -> str:
        return str(self.args[0])
