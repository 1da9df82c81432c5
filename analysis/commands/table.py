"""`table`: follow a real game from one seat."""

from collections.abc import Sequence

from analysis.coaching.advice.playing_on import Named
from analysis.coaching.player_names import check_new_names, read_names
from analysis.coaching.real_table import RealTable
from analysis.coaching.records import saved_record
from analysis.coaching.table.history import formatter_in
from analysis.runs.settings import read_threads
from analysis.storage.disk import Folder, OwnFile, folder_of
from simcore.errors import InputError, quoted
from simcore.notation.records import TableRecord
from simcore.rules.loader import RulesSource, load_rules
from simcore.rules.text.counts import Count


class Table(RealTable):
    """The first of the `names` starts. docs/playing.md has the lines that `tell` takes.

    `file` is saved after each line. If it holds a table, that one goes on. `policy` is how the
    table plays on in advice and chances.
    """

    def __init__(
        self,
        names: str | Sequence[str] = (),
        *,
        me: str | None = None,
        file: Folder | None = None,
        policy: Named = None,
        rules: RulesSource | None = None,
        threads: Count | None = None,
    ) -> None:
        own = None if file is None else OwnFile(folder_of(file))
        saved = saved_record(own.path, TableRecord) if own else None
        if not (saved or names):
            raise InputError("Name the players in the order of play, as in --names Ann,Bo,Cy.")
        rules = load_rules(rules or (saved.rules if saved else "phase10"))
        names = read_names(names or (saved.names if saved else ()))
        record = TableRecord(rules, names, (saved.me if saved else "") if me is None else me)
        if not (own and saved):
            check_new_names(names)
        elif formatter_in(record) != formatter_in(saved):
            raise InputError(
                f"{quoted(own.path, 200)} holds another table. Name a new file, or leave the other "
                "options out to go on with that one."
            )
        super().__init__(saved or record, own, read_threads(threads), policy)
