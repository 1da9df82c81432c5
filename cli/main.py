"""The two scripts: `meldlab`, and `simulate`."""

import click

from cli.coaching import advise, play, review, serve, table
from cli.command import HELP_OPTIONS, Group
from cli.designs import balance, design, variants
from cli.policies import tournament, train, tune
from cli.questions import check, odds, policies, replay, rules
from cli.simulations import chances, compare, explain, report, simulate, whatif
from simcore.version import __version__

__all__ = ["meldlab", "simulate"]

_BY_READER = {
    "For an analyst": [simulate, compare, whatif, explain, report, odds, replay],
    "For a designer": [design, variants, balance, rules],
    "For a player": [serve, table, advise, play, review, chances, check],
    "For an author of policies": [policies, tournament, tune, train],
}


@click.group(cls=Group, sections=_BY_READER, context_settings=HELP_OPTIONS)
@click.version_option(__version__, prog_name="meldlab")
def meldlab() -> None:
    """Monte Carlo strategy analyzer for Phase 10, Phase 10 Tiles and Meet Mahjong."""
