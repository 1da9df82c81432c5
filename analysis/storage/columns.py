"""The tables of a run: which columns they have, and what each means."""

from analysis.display.table import ResultTable
from simcore.columns.columns import columns_in
from simcore.rules.model import Rules

LEVELS = {
    "games": ("games", "players"),
    "rounds": ("games", "players", "rounds"),
    "events": ("games", "players", "rounds", "events"),
    "decisions": ("games", "players", "rounds", "decisions"),
}

_GAME = {"game": "the game's number, from 0"}
_ROUND = {"round": "the round's number in its game, from 0"}
_SEAT = {"seat": "from 0, in playing order"}

_OF_SOME_GAMES = {
    "board": "mahjong only: the seat's board, from 1",
    "shown_1": "quickplay only: the first phase card face up",
    "shown_2": "quickplay only: the second phase card face up",
    "shown_3": "quickplay only: the third phase card face up",
}

MEANINGS = {
    "games": {
        **_GAME,
        "rounds": "rounds played, tie-breaks included",
        "turns": "turns taken; one lost to a skip is not counted",
        "finished": "false if the game reached 200 rounds with no winner",
        "stalled": "how many of its rounds stalled",
        "deal": "games with one `deal` share their cards; equal to `game` outside a comparison",
        "rotation": "in a comparison, the seat of the policy under test; else 0",
    },
    "players": {
        **_GAME,
        **_SEAT,
        "policy": "as it was typed",
        "score": "at the end of the game",
        "win": "1, 0, or a share of a tie",
        "phases_made": "phases or phase cards that it laid, or mahjongs; tie-breaks do not count",
        "rank": "1 for a winner; the others follow by phase and then score. Equals share a rank",
    },
    "rounds": {
        **_GAME,
        **_ROUND,
        **_SEAT,
        "phase": (
            "the phase attempted or declared, from 1; if it could lay any of several, the one "
            "laid, or -1"
        ),
        "laid": "the seat laid its phase, or made mahjong",
        "out": "the seat went out, or made mahjong",
        "points": "added to its score: penalties in Phase 10, gains in quickplay and mahjong",
        "score_before": "its score when the round began",
        "started": "it was the round's starter",
        "stalled": "the round ended with nobody out",
        "tiebreak": "the round was a replay between tied players, who alone have rows",
        "missing_dealt": "cards that the dealt hand lacked, for the phase that it declared if any",
        "turns": "turns that it took",
        "turns_to_lay": "its turns up to and including the one in which it laid, else -1",
        "wilds_dealt": "wilds, or jokers, in the dealt hand",
        "skips_dealt": "skips in the dealt hand",
        "skips_played": "skips that it played",
        "skips_suffered": "turns that it lost, to a skip turned up at the deal too",
        "takes": "face-up cards that it took, or tiles that it won by calling",
        "discards": "cards that it discarded or threw; skips are not counted",
        "discards_taken": "how many of those were taken or called in the very next turn",
        **_OF_SOME_GAMES,
        "cards_left": "cards in its hand when the round ended; 0 for whoever went out",
    },
    "events": {
        **_GAME,
        **_ROUND,
        "step": "the order within the round, from 0",
        "seat": "who acts, or -1",
        "action": "what happened; docs/data.md lists the actions",
        "card": "as in `R7`, `W`, `S`, `GD` or `J`; empty for none",
        "target": "the seat acted on, or -1",
        "group": "the group of a phase, from 0 in the order written, or -1",
        "value": (
            "the number of a phase, card, board, row or pass, or what a card stands for, or -1"
        ),
    },
    "decisions": {
        **_GAME,
        **_ROUND,
        "seat": "who decides",
        "action": "its move, numbered as in the learning environments",
        "move": "the same as text, which `Game.play` reads",
        "observation": "what the seat saw, as in the environments: a list of integers",
        "action_mask": "which actions were legal: a list of flags",
    },
}


NAMES_FILE = "phases.parquet"
Layout = dict[str, list[str]]  # the columns of each table


def goals_named(rules: Rules) -> ResultTable:
    """What the numbers of phases, phase cards, boards and rows stand for."""
    goals = zip(columns_in(rules).goal_keys, rules.goal_names, rules.goals, strict=True)
    return ResultTable(
        [
            key | {"name": name, "groups": str(goal), "points": goal.points}
            for key, name, goal in goals
        ]
    )


def layout_of(record: str, rules: Rules) -> Layout:
    return {table: columns_of(table, rules) for table in LEVELS[record]}


def columns_of(table: str, rules: Rules) -> list[str]:
    absent = _OF_SOME_GAMES.keys() - columns_in(rules).own
    return [column for column in MEANINGS[table] if column not in absent]


def dictionary() -> str:
    """The data dictionary, in Markdown."""
    lines = []
    for table, meanings in MEANINGS.items():
        lines += [f"### `{table}`", "", "| Column | Meaning |", "|---|---|"]
        lines += [f"| `{column}` | {meaning} |" for column, meaning in meanings.items()] + [""]
    return "\n".join(lines)
