"""The layout of the table `decisions`, whose observations are rows of numbers."""

import numpy as np
import pandas as pd

from simcore.encoding.encoder import encoding_for
from simcore.encoding.fields import Field, slices_of
from simcore.rules.model import Rules


def layout_in_words(rules: Rules, players: int) -> str:
    """For a run's data dictionary, in Markdown."""

    def table(fields: list[Field], title: str) -> list[str]:
        rows = [
            f"| `{field.name}` | {place.start} | {field.size} | {field.meaning} |"
            for field, place in zip(fields, slices_of(fields).values(), strict=True)
        ]
        return [
            "",
            f"#### {title}",
            "",
            "| Field | First | Size | Holds |",
            "|---" * 4 + "|",
            *rows,
        ]

    encoding = encoding_for(rules, players)
    lines = [
        "",
        "Seats count from the one who decides. A field of cards has an entry for each card code: "
        "R1 B1 G1 Y1 R2 and so on. `analysis.open_run(FOLDER).decisions()` gives each entry as a "
        "named column.",
        *table(encoding.observation, "`observation`"),
        *table(encoding.actions, "`action` and `action_mask`"),
    ]
    return "\n".join([*lines, ""])


def with_named_columns(decisions: pd.DataFrame, rules: Rules, players: int) -> pd.DataFrame:
    names = [entry for field in encoding_for(rules, players).observation for entry in field.entries]
    rows = np.array(decisions["observation"].tolist(), np.int16).reshape(-1, len(names))
    named = pd.DataFrame(rows, decisions.index, names)
    return pd.concat([decisions.drop(columns="observation"), named], axis=1)
