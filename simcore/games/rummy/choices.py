"""The decisions of the Phase 10 games. Those that only some rules have come last."""

from simcore.engine.choices import Argument, Choice, Verb
from simcore.engine.view import USUAL_CHOICES

CHOICES = (
    Choice(
        "take",
        "taking or drawing",
        Verb("take", "(?:t|takes?|took|pick(?:s|ed)?(?: up)?)(?: it)?"),
        Argument.CARD,
        Verb("draw", "draws?|drew|(?:take|pick) .*?(?:deck|hidden|stock|wall).*", is_secret=True),
        stage="draw",
        gains_card=True,
    ),
    Choice(
        "lay",
        "laying",
        Verb("lay", "l|lays?(?: down)?"),
        Argument.GROUPS,
        Verb("wait", is_silent=True),
        stage="play",
    ),
    Choice(
        "hit",
        "hitting",
        Verb("hit", "h|hits?"),
        Argument.CARD_ON_GROUP,
        Verb("stop hitting", is_silent=True),
        stage="play",
    ),
    Choice(
        "timing",
        "when to skip",
        Verb("play skip", is_silent=True),
        Argument.NOTHING,
        Verb("hold skip", is_silent=True),
        stage="play",
    ),
    Choice("skip", "whom to skip", Verb("skip", "skips?|skipped"), Argument.SEAT, stage="play"),
    Choice(
        "discard",
        "discarding",
        Verb("discard", "discards?|discarded|(?:throws?|threw)(?: away)?"),
        Argument.CARD,
        stage="play",
    ),
    Choice(
        "declare",
        "declaring",
        Verb("declare", "declares?|declared"),
        Argument.PHASE,
        switch="declare_phase",
        question="Declare your phase:",
    ),
    Choice(
        "retrieve",
        "taking a saved card",
        Verb("retrieve", "retrieves?|retrieved", is_secret=True),
        Argument.CARD,
        Verb("no retrieve", is_silent=True),
        stage="draw",
        gains_card=True,
        needs_verb=True,
        switch="save_pile",
        question="Draw, take, or retrieve a saved card:",
    ),
    Choice(
        "save",
        "saving",
        Verb("save", "saves?|saved", is_secret=True),
        Argument.CARD,
        Verb("no save", is_silent=True),
        stage="play",
        needs_verb=True,
        switch="save_pile",
        question="Discard or skip as usual, or save a card:",
    ),
)
ASK_TAKE, ASK_LAY, ASK_HIT, ASK_TIMING, ASK_SKIP, ASK_DISCARD = range(USUAL_CHOICES)
ASK_DECLARE, ASK_RETRIEVE, ASK_SAVE = range(USUAL_CHOICES, len(CHOICES))
BEFORE_DRAW = tuple(index for index, choice in enumerate(CHOICES) if choice.stage != "play")
