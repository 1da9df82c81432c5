"""The two scripts: `meldlab`, and `simulate`."""

import click

from cli.command import HELP_OPTIONS, Group
from cli.questions import advise, check, odds, policies, replay, rules
from cli.simulations import chances, compare, report, simulate, tune
from simcore.version import __version__

__all__ = ["meldlab", "simulate"]


@click.group(
    cls=Group,
    commands=[
        simulate,
        compare,
        tune,
        report,
        chances,
        check,
        odds,
        advise,
        replay,
        rules,
        policies,
    ],
    context_settings=HELP_OPTIONS,
)
@click.version_option(__version__, prog_name="meldlab")
def meldlab() -> None:
    """Monte Carlo strategy analyzer for Phase 10, Phase 10 Tiles and Meet Mahjong."""
