"""The commands that answer one question."""

from typing import Any

import click

import analysis
import simcore
from cli import options
from cli.command import Command
from cli.output import show
from cli.progress import waited_for

_hand = click.argument("hand", nargs=-1, required=True, metavar="HAND")


@click.command(cls=Command)
@_hand
@click.option("--phase", "--row", required=True, help="A phase, its number, or a mahjong row.")
@options.deck_rules
@options.as_json
def check(hand: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Check whether a hand completes a phase.

    \b
    meldlab check "R3 B3 W G8 Y8" --phase "2 sets of 3"
    """
    show(waited_for(analysis.check, " ".join(hand), **options.typed(given)), as_json)


@click.command(cls=Command)
@click.argument("phase", nargs=-1, required=True, metavar="PHASE")
@options.games("Games to play if the answer cannot be exact.  [default: 20k]")
@options.seed
@options.deck_rules
@options.as_json
def odds(phase: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Work out how hard a phase is."""
    show(waited_for(analysis.odds, " ".join(phase), **options.typed(given)), as_json)


@click.command(cls=Command)
@click.argument("run", required=False, metavar="[DIR]")
@click.option("--game", metavar="N", help="Which game, from 0.  [default: 0]")
@options.together(
    options.seat_policies, options.rules, options.players, options.seed, options.as_json
)
def replay(as_json: bool, **given: Any) -> None:
    """Show one game move by move, from a saved run or a seed."""
    show(waited_for(analysis.replay, **given), as_json)


@click.command(cls=Command)
@click.argument("name", required=False, metavar="[NAME|FILE]")
@options.changes
@options.as_json
def rules(name: str | None, changes: tuple[str, ...], as_json: bool) -> None:
    """List the built-in rules, or print one as a file to edit."""
    if name is None and not changes:
        show(analysis.list_rules(), as_json)
        return
    loaded = simcore.load_rules(name or "phase10", changes)
    if as_json:
        show(loaded, as_json)
    else:
        click.echo(analysis.rule_file(loaded).encode(), nl=False)  # TOML is UTF-8 everywhere


@click.command(cls=Command)
@options.rules
@options.as_json
def policies(as_json: bool, **given: Any) -> None:
    """List the policies and their choices."""
    show(analysis.list_policies(**given), as_json)
