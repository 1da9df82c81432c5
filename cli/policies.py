"""The commands that make and rate policies."""

from typing import Any

import click

import analysis
from cli import options
from cli.command import Command
from cli.output import run_and_show


@click.command(cls=Command)
@click.argument("policy")
@options.field("greedy")
@options.games("Games for each of the 16 candidates of a generation.  [default: 4000]")
@click.option("--generations", metavar="N", help="Steps of the search.  [default: 30]")
@click.option("--only", multiple=True, metavar="NUMBER", help="Tune only these settings.")
@options.simulating
def tune(as_json: bool, **given: Any) -> None:
    """Search for the settings with which a policy wins most."""
    run_and_show(analysis.tune, as_json, **given)


@click.command(cls=Command)
@click.option(
    "--out", required=True, metavar="FILE", help="Write the weights here, or resume them."
)
@options.games("Games to learn from.  [default: a few minutes' worth]")
@click.option("--start", metavar="FROM", help="built-in (default), scratch, or a weights file.")
@click.option(
    "--players", metavar="N", help="One size of table, or several, as in 2..6.  [default: 4]"
)
@options.together(options.rules, options.seed, options.threads, options.scheduler, options.as_json)
def train(as_json: bool, **given: Any) -> None:
    """Train the policy `learned` for your rules."""
    run_and_show(analysis.train, as_json, **given)


@click.command(cls=Command)
@click.argument("policies", nargs=-1, required=True, metavar="POLICY POLICY...")
@options.games("Games for each policy.  [default: 50k]")
@options.simulating
def tournament(policies: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Rate policies against each other at mixed tables."""
    run_and_show(analysis.tournament, as_json, policies, **given)
