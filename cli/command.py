"""What every command does around its work: notes, errors, Ctrl-C and exit codes."""

import contextlib
import itertools
import logging
import os
import sys
import traceback
from collections import Counter
from typing import Any, NoReturn

import click

from cli.output import show
from simcore import InputError
from simcore.prose import printable_lines

HELP_OPTIONS = {"help_option_names": ["-h", "--help"]}


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(printable_lines(record.getMessage()), err=True)


class _Refusal(click.ClickException):
    exit_code = 2


class _Script(click.Command):
    def main(self, *arguments: Any, **settings: Any) -> Any:
        """Click itself sees to a reader that has gone away, as with `| head`."""
        if sys.stdout is None:
            _give_up("it is closed")
        try:
            return super().main(*arguments, **settings)
        except OSError as error:
            if _was_printing(error):
                _give_up(error.strerror)
            raise


def _was_printing(error: OSError) -> bool:
    return any(frame.name == "echo" for frame in traceback.extract_tb(error.__traceback__))


def _give_up(reason: str | None) -> NoReturn:
    sys.stdout = None  # or Python would try to flush it again on the way out
    with contextlib.suppress(OSError):
        _Refusal(f"Cannot write to standard output: {reason}. Send it somewhere else.").show()
    sys.exit(_Refusal.exit_code)


class Group(_Script, click.Group):
    def __init__(self, sections: dict[str, list[click.Command]], **settings: Any) -> None:
        super().__init__(commands=[*itertools.chain(*sections.values())], **settings)
        self._sections = sections

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in self._sections.items():
            with formatter.section(title):
                formatter.write_dl([(f"{c.name:10}", c.get_short_help_str(64)) for c in commands])


class Command(_Script):
    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.context_settings.update(HELP_OPTIONS)

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        _, _, given = self.make_parser(context).parse_args(list(arguments))
        for option, times in Counter(given).items():
            if (
                times > 1
                and isinstance(option, click.Option)
                and not (option.multiple or option.is_flag)
            ):
                click.echo(
                    f"{option.opts[0]} is given {times} times. Only the last is used.", err=True
                )
        return super().parse_args(context, arguments)

    def invoke(self, context: click.Context) -> Any:
        notes = logging.getLogger("meldlab")
        notes.handlers, notes.propagate = [_Notes(logging.INFO)], False
        notes.setLevel(logging.DEBUG)  # for the progress bar
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(errors="backslashreplace")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and we use none
        try:
            return super().invoke(context)
        except InputError as error:
            raise _Refusal(printable_lines(error)) from None
        except KeyboardInterrupt as interruption:
            _report_interruption(interruption, context)
            context.exit(130)


def _report_interruption(interruption: KeyboardInterrupt, context: click.Context) -> None:
    if result := getattr(interruption, "result", None):
        show(result, context.params["as_json"])
    advice = ""
    if "record" in context.params or context.command.name == "train":
        saved = context.params["out"]
        advice = (
            " Run the same command again to resume."
            if saved
            else " With --out, a run can be resumed."
        )
    click.echo(f"Interrupted.{advice}", err=True)
