"""Makes this folder again. Run it as: ./run python results/better-phase-10/study.py"""

import itertools
import os
import random
from pathlib import Path

import analysis
import simcore

EASIEST_FIRST = [2, 1, 4, 5, 3, 8, 6, 9, 10, 7]
HEATS = [(900, 1_000), (150, 8_000), (15, 60_000)]  # the candidates that run, and their games
MOST_STUCK = 0.05
FILE, FINAL_SEED = "better-phase-10.toml", 100


def candidates() -> list[dict]:
    """What one box allows: some of its phases, more cards dealt, some wilds left out."""
    lists = [list(chosen) for n in (4, 5, 6) for chosen in itertools.combinations(EASIEST_FIRST, n)]
    return [
        {"phases": phases, "deal.cards": cards, "deck.wilds": wilds}
        for phases, cards, wilds in itertools.product(lists, (10, 11, 12, 13), (8, 6, 4))
    ]


def most_skilful(field: list[dict]) -> dict:
    half = analysis.variants("phase10", seed=0).variants.turns_low[0] / 2
    random.Random(0).shuffle(field)
    for seed, (size, games) in enumerate(HEATS, 1):
        found = analysis.variants(field[:size], games=games, seed=seed).variants
        fit = found[(found.turns_high <= half) & (found.stuck_high < MOST_STUCK)]
        field = [field[place] for place in fit.skill.sort_values(ascending=False).index]
    return field[0]


def shown(row, key: str, form: str) -> str:
    value, low, high = (format(row[key + end], form) for end in ("", "_low", "_high"))
    return f"{value} [{low}, {high}]"


def page(best: dict, tried: int, compared, tables, erring) -> str:
    rules = simcore.load_rules(FILE)
    usual, better = (row for _, row in compared.variants.iterrows())
    phases = [
        f"{n}. {goal} (phase {p} on the card)"
        for n, (goal, p) in enumerate(zip(rules.phases, best["phases"], strict=True), 1)
    ]
    wilds = f"Take {8 - rules.wilds} of the 8 wilds out of the deck. " * (rules.wilds < 8)
    forms = {"turns": ".1f", "rounds": ".2f", "stuck": ".2%", "leader_wins": ".1%", "skill": ".3f"}
    rows = [f"| `{k}` | {shown(usual, k, f)} | {shown(better, k, f)} |" for k, f in forms.items()]
    errs = ["{win_share:.1%} [{ci_low:.1%}, {ci_high:.1%}]".format(**row) for row in erring]
    rows.append(f"| win share of a player who errs | {' | '.join(errs)} |")
    cost = (0.25 - erring[1].win_share) / (0.25 - erring[0].win_share)
    usuals, betters = (
        half.reset_index()
        for _, half in tables.variants.groupby(tables.variants.index >= len(tables.variants) / 2)
    )
    meets = (betters.turns <= usuals.turns / 2) & (betters.stuck < MOST_STUCK)
    misses = [
        f"{row.players} {row.policy} players ({row.turns / old:.0%} as long, {row.stuck:.1%} stuck)"
        for row, old in zip(betters[~meets].itertuples(), usuals.turns[~meets], strict=True)
    ]
    return "\n".join(
        [
            "# A better Phase 10",
            "",
            f"With four greedy players this game is {better.turns / usual.turns:.0%} as long as "
            f"the usual one, somebody is stuck in {better.stuck:.1%} of the games and not "
            f"{usual.stuck:.0%}, and it has {(better.skill - 1) / (usual.skill - 1):.0%} of "
            "expert's edge over par. "
            f"Random mistakes cost a player {cost:.0%} as much as they did.",
            "",
            "## How to play",
            "",
            f"{wilds}Deal {rules.hand_size} cards each. Play only these phases, in this order:",
            "",
            *phases,
            "",
            f"All else is as usual. [{FILE}]({FILE}) is the rule file.",
            "",
            "## Evidence",
            "",
            f"From {compared.games:,} games each, on seed {FINAL_SEED}, which the search never "
            "saw, "
            "with 95% intervals. [The measures](../../docs/designing.md#measures) describe "
            "simulated "
            "players, not people. The search aimed at `skill`, so the last row is a second "
            "opinion: "
            "`greedy:mistakes=0.1` alone against greedy. The further below 25%, the more mistakes "
            "cost.",
            "",
            "| | Phase 10 | This game |",
            "|---|---|---|",
            *rows,
            "",
            f"It is at most half as long, with stuck under {MOST_STUCK:.0%}, at {meets.sum()} of "
            f"[{len(meets)} tables](tables/variants.md) of 2 to 6 greedy, expert and erring "
            "players." + f" It misses that with {'; '.join(misses)}." * bool(misses),
            "[The full comparison](variants.md) and [the game report](game.md) have the rest.",
            "",
            "## Method",
            "",
            f"The candidates are {tried:,} games of four to six of the usual phases, easiest "
            f"first, with 10 to 13 cards dealt and 8, 6 or 4 wilds. {HEATS[0][0]} of them, drawn "
            "at random, ran in three heats on seeds 1 to 3. Those that were clearly short enough "
            "and seldom stuck went on, the most skilful first. The winner is the best of that "
            "sample, not of all.",
            "",
            "    ./run python results/better-phase-10/study.py",
            "",
        ]
    )


def main() -> None:
    os.chdir(Path(__file__).parent)
    field = candidates()
    best = most_skilful(field)
    Path(FILE).write_text(analysis.rule_file(best | {"name": "A better Phase 10"}))
    both, saving = ["phase10", FILE], {"seed": FINAL_SEED, "replace": True}
    compared = analysis.variants(both, out=".", **saving)
    vary = {"policy": ["greedy", "expert", "greedy:mistakes=0.1"], "players": range(2, 7)}
    tables = analysis.variants(both, vary=vary, games=10_000, out="tables", **saving)
    analysis.game_report(rules=FILE, seed=FINAL_SEED).save(".", replace=True)
    erring = [
        analysis.compare(vary["policy"][2], rules=rules, seed=FINAL_SEED).results.iloc[0]
        for rules in both
    ]
    Path("README.md").write_text(page(best, len(field), compared, tables, erring))
    for bulky in [*Path().rglob("*.html"), *Path().rglob("*.parquet")]:
        bulky.unlink()


if __name__ == "__main__":
    main()
