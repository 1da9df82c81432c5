"""The commands that compare and mend rules."""

from typing import Any

import click

import analysis
from cli import options
from cli.command import Command
from cli.output import run_and_show


@click.command(cls=Command)
@click.argument("sets", nargs=-1, metavar="[RULES]...")
@options.vary(
    help="Values to try, as in deck.skips=0,4,8 or players=2..6. Repeat it for all combinations."
)
@click.option("--rules", multiple=True, metavar="NAME|FILE", help="A rule set to put first.")
@options.changes
@options.table_policy
@options.terms
@options.games("Games for each variant.  [default: 100k]")
@options.pages
@options.together(
    options.players, options.seed, options.threads, options.scheduler, options.as_json
)
def variants(sets: tuple[str, ...], rules: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Compare rule sets, or several values of one rule.

    \b
    meldlab variants phase10 mine.toml
    meldlab variants --vary deck.wilds=0,4,8 --vary players=2..6
    """
    run_and_show(analysis.variants, as_json, rules + sets, **options.typed(given))


@click.command(cls=Command)
@options.table_policy
@options.terms
@options.games("Games to test the result. The search plays a few times as many.  [default: 30k]")
@click.option("--out", metavar="FILE", help="Write the new rule file here.")
@options.simulating
def balance(as_json: bool, **given: Any) -> None:
    """Make a game fairer: sort phases, set points or head starts."""
    run_and_show(analysis.balance, as_json, **given)


@click.command(cls=Command)
@click.option("--minutes", metavar="N", help="How long a game is to last, within 5%.")
@click.option("--at-most", multiple=True, metavar="KEY=X", help="As in stuck=10% or failed=0.3.")
@click.option(
    "--at-least", multiple=True, metavar="KEY=X", help="As in skill=1.5 or win_share=10%."
)
@options.vary(
    help="Change only these keys, to these values.  [default: all that needs only your box]"
)
@options.table_policy
@options.terms
@options.games("Games to test the result. The search grows with this.  [default: 40k]")
@click.option("--out", metavar="FILE", help="Write the rule file here, and a page beside it.")
@options.simulating
def design(as_json: bool, **given: Any) -> None:
    """Find the smallest change of rules that meets your goals.

    \b
    meldlab design --players 5 --minutes 45 --at-most stuck=5% --out family.toml
    """
    run_and_show(analysis.design, as_json, **given)
