"""The chance to win from behind, at each stage of a game."""

import math

from analysis.display.table import LINES, Chart, Record, ResultTable
from analysis.experiments.experiment import DealSums, Experiment
from analysis.experiments.game_counts import MOST_BEHIND, STAGES
from analysis.reports.findings import Section
from analysis.stats.estimate import SHARE, Estimate
from simcore.engine.log import whole_win
from simcore.prose import counted, listed

_SHOWN = 5
_FEWEST_CASES = 100
_NONE = Estimate.exact(math.nan, SHARE)
_RARE_STAGE = 0.02


def comebacks(
    experiment: Experiment, sums: DealSums, leader_wins: Estimate
) -> tuple[str, list[Section]]:
    unit = "phases" if experiment.rules.is_race else "places"
    cases = sums["behind"].values[0].astype(int)
    wins = sums["behind_wins"] / sums["behind"] / whole_win(experiment.players)
    common = {
        (stage, behind): wins[stage, behind].estimate(SHARE)
        for stage in range(STAGES)
        for behind in range(MOST_BEHIND + 1)
        if cases[stage, behind] >= _FEWEST_CASES
        and cases[stage].sum() >= _RARE_STAGE * cases[0].sum()
    }
    rows: list[Record] = [
        {"rounds_played": stage + 1, f"{unit}_behind": behind}
        | {"cases": int(cases[stage, behind]), "win_share": chance}
        for (stage, behind), chance in common.items()
    ]
    stages, gaps = (sorted({cell[axis] for cell in common}) for axis in (0, 1))
    grid = [
        {"rounds_played": stage + 1}
        | {f"{gap}_behind": common.get((stage, gap), _NONE) for gap in gaps[:_SHOWN]}
        for stage in stages
    ]
    name = f"{{{unit}_behind}} behind"
    shown = tuple(f"{gap} behind" for gap in range(_SHOWN))
    chart = Chart(LINES, "rounds_played", "win_share", "Rounds played", "Win share", name, shown)
    text = (
        f"A player's win share by the {unit} that they are behind the leader, in games that go on."
    )
    sections = [
        Section("comebacks", "Comebacks", text, ResultTable(rows, chart=chart), data_only=True),
        Section(
            "comeback_grid", "Comebacks, round by round", f"By {unit} behind.", ResultTable(grid)
        ),
    ]
    sentence = f"Whoever leads halfway wins {leader_wins}." * leader_wins.is_defined
    stage = max(round(0.4 * (sums["rounds"] / sums["games"]).value) - 1, 0)
    if seen := [gap for gap in range(_SHOWN) if (stage, gap) in common]:
        shares = listed([f"{common[stage, gap].value:.0%}" for gap in seen])
        sentence += (
            f" After {counted(stage + 1, 'round')}, players {listed(list(map(str, seen)))} "
            f"{unit} behind win about {shares}."
        )
    return sentence.strip(), sections
