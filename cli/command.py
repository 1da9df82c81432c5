"""What every command does around its work: notes, errors, Ctrl-C and exit codes."""

import logging
import os
import sys
from typing import Any

import click

from simcore import InputError

HELP_OPTIONS = {"help_option_names": ["-h", "--help"]}


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


class _Refusal(click.ClickException):
    exit_code = 2


class Command(click.Command):
    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.context_settings.update(HELP_OPTIONS)

    def invoke(self, context: click.Context) -> Any:
        notes = logging.getLogger("meldlab")
        notes.handlers, notes.propagate = [_Notes()], False
        notes.setLevel(logging.INFO)
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(errors="backslashreplace")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and we use none
        try:
            return super().invoke(context)
        except InputError as error:
            raise _Refusal(str(error)) from None
        except KeyboardInterrupt as interruption:
            _report_interruption(interruption, context)
            context.exit(130)


def _report_interruption(interruption: KeyboardInterrupt, context: click.Context) -> None:
    from cli.printing import show

    if result := getattr(interruption, "result", None):
        show(result, context.params["as_json"])
    advice = ""
    if "record" in context.params:
        saved = context.params["out"]
        advice = (
            " Run the same command again to resume."
            if saved
            else " With --out, a run can be resumed."
        )
    click.echo(f"Interrupted.{advice}", err=True)
