"""The commands that coach a player."""

import importlib
from typing import Any

import click

import analysis
from cli import options
from cli.command import Command
from cli.dialogue import converse
from cli.output import show
from cli.progress import progress_bar, waited_for

_PLAYING_ON = "people, or the bots of a saved game. Your seat finishes the round as learned"


def _each(name: str, metavar: str, meaning: str) -> Any:
    return click.option(name, multiple=True, metavar=metavar, help=meaning)


@click.command(cls=Command)
@click.argument("hand", nargs=-1, metavar="HAND")
@click.option(
    "--phase",
    "--board",
    multiple=True,
    help="Your phase. In quickplay each face-up card; in mahjong your board, or each of its rows. "
    "In Masters, list all your open phases to ask which to declare.",
)
@click.option("--top", metavar="CARDS", help="The face-up card or tiles, or the tile just thrown.")
@_each(
    "--table",
    "GROUPS",
    "Groups laid, as in 'R3 B3 W; 5 6 7 8'. In mahjong an exposed hand: 'left: Garden: R1 ...'.",
)
@click.option("--seen", metavar="CARDS", help="Cards known to be gone.")
@click.option("--laid", is_flag=True, help="You have laid. A short hand implies it.")
@click.option("--saved", metavar="CARDS", help="Masters: your save pile.")
@click.option("--has-saved", is_flag=True, help="Masters: you have saved a card in this round.")
@click.option("--score", metavar="N", help="Your score.  [default: level]")
@_each("--their-phases", "LIST", "The opponents' phases, from the next player on: 2,3,2.")
@_each("--their-cards", "LIST", "Their hand sizes: 10,3,10.")
@_each("--their-scores", "LIST", "Their scores: 40,85,120.")
@_each("--their-takes", "CARDS", "What each took face up in this round: 'R5 B5; ; G9'.")
@_each("--their-discards", "CARDS", "What each discarded, in the same form.")
@click.option("--turns", metavar="N", help="Turns that each player has had.  [default: 2]")
@click.option("--round", metavar="N", help="Rounds played so far, if the rules limit them.")
@click.option("--thrown-by", metavar="SIDE", help="Mahjong: left (default), across or right.")
@click.option("--passing", metavar="PASS", help="Mahjong, with seven tiles: 1, 2, 3 or lucky.")
@click.option(
    "--position", metavar="FILE", help="A position file or saved game, in place of all the above."
)
@options.playing_on(_PLAYING_ON)
@click.option(
    "--goal",
    metavar="GOAL",
    help="game (default): rank by the chance to win. round: by this round alone.",
)
@click.option(
    "--samples",
    metavar="N",
    help="Random deals of the hidden cards.  [default: more for close moves]",
)
@options.together(options.rules, options.players, options.seed, options.threads, options.as_json)
def advise(as_json: bool, hand: tuple[str, ...] = (), **given: Any) -> None:
    """Rank the moves in a position by the chance to win.

    \b
    meldlab advise "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W" --phase 2 --top G8
    meldlab advise "R3 B3 G5 R6 R7 Y9 B9 G11 Y12 W G8" --phase 2
    """
    show(waited_for(analysis.advise, " ".join(hand), **given), as_json)


@click.command(cls=Command)
@_each("--policy", "POLICY", "The bots: one for all, or one for each.  [default: expert]")
@click.option("--out", metavar="FILE", help="Save the game here after each move, or continue it.")
@click.option(
    "--moves", metavar="LIST", help="Begin with these moves, or their numbers in the lists: 1,4,2."
)
@click.option("--tutor", is_flag=True, help="Point out each mistake, and let you take it back.")
@options.together(options.rules, options.players, options.seed, options.threads, options.as_json)
def play(as_json: bool, **given: Any) -> None:
    """Play a game against bots, with hints and undo."""
    converse(waited_for(analysis.play, **given), as_json)


@click.command(cls=Command)
@click.argument("file", required=False, metavar="[FILE]")
@click.option("--names", metavar="LIST", help="The players in order, the starter first: Ann,Bo,Cy.")
@click.option("--me", metavar="NAME", help="Whose cards you will enter, to get advice.")
@click.option("--csv", metavar="FILE", help="Write the score sheet to this file, and exit.")
@options.playing_on("people")
@options.together(options.rules, options.threads, options.as_json)
def table(as_json: bool, csv: str | None = None, **given: Any) -> None:
    """Keep the score of a real game, and get advice in it.

    \b
    meldlab table sunday.toml --names Ann,Bo,Cy --me Ann
    meldlab table sunday.toml
    """
    real = waited_for(analysis.Table, **given)
    if csv is None:
        converse(real, as_json)
        return
    real.to_csv(csv)
    if as_json:
        show(real, as_json)


@click.command(cls=Command)
@click.argument("folder", required=False, metavar="[FOLDER]")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="[default: 8010, if it is free]"
)
@click.option(
    "--share", is_flag=True, help="Admit phones in the local network, through a secret link."
)
@click.option("--share-on", metavar="ADDRESS", help="Share on this address or network interface.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.together(options.rules, options.threads)
def serve(
    share: bool,
    no_browser: bool,
    port: int | None = None,
    share_on: str | None = None,
    **given: Any,
) -> None:
    """Open the score sheet and the coach in a browser.

    The games are kept in FOLDER, or in your data folder. --rules adds house rules to the menu.
    """
    importlib.import_module("cli.web.server").serve(
        analysis.Shelf(**given), port, share, share_on, not no_browser
    )


@click.command(cls=Command)
@click.argument("source", metavar="FILE|FOLDER")
@click.option("--game", metavar="N", help="Which game of a saved run, from 0.  [default: 0]")
@click.option("--seat", metavar="SEAT", help="Whose decisions, from 0.  [default: yours]")
@click.option(
    "--effort", metavar="PERCENT", help="The work to do; 400 halves the intervals.  [default: 100]"
)
@options.playing_on(_PLAYING_ON)
@options.together(options.pages, options.seed, options.threads, options.as_json)
def review(as_json: bool, **given: Any) -> None:
    """Find the costliest mistakes in a game.

    FILE is from `play --out` or `table`. FOLDER holds such files, or is from `simulate --out`.
    """
    with progress_bar("decisions") as progress:
        result = analysis.review(progress=progress, **options.typed(given))
    show(result, as_json)
