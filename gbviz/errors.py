"""How gbviz tells people about their input."""


class InputError(ValueError):
    """The table, file or a setting cannot be used. The message says what to change."""


class TooLargeError(InputError):
    """The input is past a limit, and a sample of its rows would do."""


class InputWarning(UserWarning):
    """Part of the input was left out. The message names it."""
