"""The options that commands share. Values stay text here; `analysis` reads and checks them."""

import functools
from collections.abc import Callable
from typing import Any

import click

import simcore

Command = Callable[..., Any]


def together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: functools.reduce(lambda f, wrap: wrap(f), reversed(decorators), command)


def typed(options: dict[str, Any]) -> dict[str, Any]:
    """What was not typed is left to the function's own default."""
    return {key: value for key, value in options.items() if value not in (None, ())}


def _with_loaded_rules(command: Command) -> Command:
    @functools.wraps(command)
    def run(rules: str | None, changes: tuple[str, ...], **options: Any) -> Any:
        if rules is not None or changes:
            options["rules"] = simcore.load_rules("phase10" if rules is None else rules, changes)
        return command(**typed(options))

    return run


changes = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change one rule, as in deck.skips=0.",
)
_source = click.option(
    "--rules",
    metavar="NAME|FILE",
    help="phase10 (default), phase10-masters, tiles-classic, tiles-quickplay, mahjong, or a file.",
)
rules = together(_source, changes, _with_loaded_rules)
deck_rules = together(_source, changes)  # for a command that plays no whole game
players = click.option("--players", metavar="N", help="2 to 8.  [default: 4]")
seed = click.option(
    "--seed", metavar="N", help="Makes the run repeatable.  [default: a random one]"
)
threads = click.option("--threads", metavar="N", help="Threads to use.  [default: every core]")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seat_policies = click.option(
    "--policy",
    multiple=True,
    metavar="POLICY",
    help=(
        "NAME, NAME:key=value or FILE.py:NAME. One for all seats, or one for each.  "
        "[default: greedy]"
    ),
)
table_policy = click.option(
    "--policy",
    multiple=True,
    metavar="POLICY",
    help="How everybody plays; or once for each player, for a mixed table.  [default: greedy]",
)
terms = together(
    click.option("--seconds-per-turn", metavar="S", help="To estimate minutes.  [assumed: 15]"),
    click.option("--seconds-per-round", metavar="S", help="To score and deal.  [assumed: 90]"),
    click.option(
        "--stuck-after", metavar="N", help="Failures in a row that count as stuck.  [default: 5]"
    ),
)


def field(default: str) -> Callable[[Command], Command]:
    return click.option("--field", metavar="POLICY", help=f"The opponents.  [default: {default}]")


def playing_on(default: str) -> Callable[[Command], Command]:
    words = f"How they play from here: one for all seats, or one for each.  [default: {default}]"
    return click.option("--policy", multiple=True, metavar="POLICY", help=words)


vary = functools.partial(click.option, "--vary", multiple=True, metavar="KEY=VALUES")
pages = together(
    click.option("--out", metavar="DIR", help="Write HTML, Markdown, plots and data here."),
    click.option("--replace", is_flag=True, help="Let --out replace an earlier page."),
)
simulating = together(rules, players, seed, threads, scheduler, as_json)
saving = together(
    click.option(
        "--out", metavar="DIR", help="Save the games here, or resume the run that is here."
    ),
    click.option(
        "--record",
        type=click.Choice(["games", "rounds", "events", "decisions"], case_sensitive=False),
        help="The most detailed table to save.  [default: rounds]",
    ),
)


def games(meaning: str) -> Callable[[Command], Command]:
    return click.option("--games", metavar="N", help=meaning)
