"""Failures that reach the user as one message and an exit status."""


class StrdictError(Exception):
    """A check or a step failed."""

    exit_status = 1


class InputError(StrdictError):
    """Bad usage or bad input."""

    exit_status = 2
