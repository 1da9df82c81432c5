"""The commands that play many games."""

from typing import Any

import click

import analysis
from analysis import commands
from cli import options
from cli.command import Command
from cli.output import run_and_show

_REPORTS = ("phases", "skips", "discards", "game", "standings", "tips")


@click.command(cls=Command)
@options.games("How many, as in 5000, 1e6 or 500k.  [default: 100k]")
@options.seat_policies
@options.saving
@options.simulating
def simulate(as_json: bool, **given: Any) -> None:
    """Play many games, and print a summary."""
    run_and_show(analysis.simulate, as_json, **given)


@click.command(cls=Command)
@click.argument("policies", nargs=-1, required=True, metavar="POLICY...")
@options.field("greedy")
@options.games("Games for each policy.  [default: 100k, or at most 10M if it stops by itself]")
@click.option(
    "--precision", metavar="SHARE", help="Stop once all intervals are within ± this, as in 0.5%."
)
@click.option("--until-decided", is_flag=True, help="Stop once every difference is significant.")
@options.saving
@options.simulating
def compare(policies: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Find which policy wins, and by how much.

    Each policy plays alone against the --field. All get the same deals, once in each seat.
    """
    run_and_show(analysis.compare, as_json, policies, **given)


@click.command(cls=Command)
@click.argument("do", nargs=-1, required=True, metavar="DO")
@click.option("--when", metavar="CONDITION", help="As in 'missing >= 3 and rivals_laid > 0'.")
@click.option(
    "--by",
    multiple=True,
    metavar="FACT",
    help="Split the answer by one or two facts, such as phase.",
)
@click.option(
    "--policy", metavar="POLICY", help="How the player plays apart from the tip.  [default: people]"
)
@options.field("people")
@options.games("Games to play.  [default: 60k]")
@options.pages
@options.simulating
def whatif(do: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Find what one tip is worth, and when.

    DO is a move to prefer, or the name of a tip. `meldlab policies` lists the facts and the tips.

    \b
    meldlab whatif "discard W" --when "missing >= 3" --by rival_cards
    meldlab whatif wait --by cards_left,rivals_laid
    """
    run_and_show(analysis.whatif, as_json, " ".join(do).split(";"), **given)


@click.command(cls=Command)
@click.argument("policy")
@click.option(
    "--against", metavar="POLICY", help="The policy to compare it with.  [default: expert]"
)
@options.field("expert")
@options.games("Games to play.  [default: 40k, or 400 for search]")
@options.pages
@options.simulating
def explain(as_json: bool, **given: Any) -> None:
    """Find where a policy's lead over another comes from.

    \b
    meldlab explain learned --against expert --field expert
    """
    run_and_show(analysis.explain, as_json, **given)


@click.command(cls=Command)
@click.argument("which", type=click.Choice([*_REPORTS, "all"], case_sensitive=False))
@options.table_policy
@options.terms
@options.games("Games for each set-up that is compared.  [default: 120k; fewer for some]")
@options.pages
@click.option("--tips", multiple=True, metavar="FILE", help="For tips: try those in this file too.")
@click.option("--run", metavar="DIR", help="For phases: use the games of this saved run.")
@options.simulating
def report(which: str, as_json: bool, **given: Any) -> None:
    """Report on phases, skips, discards, the whole game, standings, or tips.

    The default --policy is greedy. For standings it is expert, and for tips it is people.
    """
    run_and_show(
        commands.report.report_series,
        as_json,
        list(_REPORTS) if which == "all" else [which],
        **given,
    )


@click.command(cls=Command)
@click.option("--phases", metavar="LIST", help="Each seat's next phase, as in 4,6,2,5.")
@click.option(
    "--scores", metavar="LIST", help="Each seat's score, as in 85,40,130,60.  [default: 0]"
)
@click.option("--starter", metavar="SEAT", help="Who starts, from 0.  [default: by the round]")
@click.option("--round", metavar="N", help="Rounds played so far.  [default: estimated]")
@click.option(
    "--position", metavar="FILE", help="A position file or saved game, in place of the above."
)
@options.games("Games to play.  [default: 30k]")
@options.playing_on("people, or the bots of a saved game")
@options.simulating
def chances(as_json: bool, **given: Any) -> None:
    """Find each player's chance to win from given phases and scores.

    \b
    meldlab chances --phases 4,6,2,5 --scores 85,40,130,60
    meldlab chances --phases 3,1 --policy greedy:mistakes=0.3 --policy expert
    """
    run_and_show(analysis.chances, as_json, **given)
