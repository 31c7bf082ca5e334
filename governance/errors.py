"""Expected failures. Each carries its exit code and, where there is one, its remedy."""


class GovError(Exception):
    """A failure that the user can fix, shown without a traceback."""

    exit_code = 1

    def __init__(self, message: str, help: str = "") -> None:
        super().__init__(message, help)
        self.message = message
        self.help = help

    def __str__(self) -> str:
        return self.message


class Refused(GovError):
    """A well-formed request that cannot be met. Nothing was written."""


class UsageError(GovError):
    """Bad arguments, bad settings, or a repository that cannot be read."""

    exit_code = 2
