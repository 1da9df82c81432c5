"""The decisions of mahjong."""

from simcore.engine.choices import Argument, Choice, Verb

CHOICES = (
    Choice("pass", "passing", Verb("pass", "pass(?:es|ed)?"), Argument.CARD, stage="pass"),
    Choice(
        "lucky",
        "passing",
        Verb("set out", "sets? out"),
        Argument.CARD,
        Verb("keep the rest", "keeps?(?: the rest| all)?"),
        stage="lucky",
        question="The lucky pass: set out up to three tiles, to swap unseen for those of others.",
    ),
    Choice("swap", "passing", Verb("swap", "swaps?"), Argument.SEATS_TILE, Verb("no swap")),
    Choice(
        "throw",
        "throwing",
        Verb("throw", "(?:throws?|threw)(?: away)?|discards?|discarded"),
        Argument.CARD,
    ),
    Choice(
        "call",
        "calling",
        Verb("call", "c|calls?|called|takes?|yes"),
        Argument.NOTHING,
        Verb("let go", r"lets? (?:\w+ )?go|no(?! \w)", is_routine=True),
        question="Whoever calls shows their tiles.",
    ),
)
ASK_PASS, ASK_LUCKY, ASK_SWAP, ASK_THROW, ASK_CALL = range(len(CHOICES))
