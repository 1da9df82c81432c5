"""The tips for mahjong. Where two disagree on a move, the earlier one holds."""

from simcore.policies.tips import Tip

TIPS = (
    Tip("aim", "Halve each row's points for every tile that you lack, and go for the richest."),
    Tip(
        "safe", "Do not throw a tile that gives an exposed hand mahjong, if you can spare another."
    ),
    Tip("keep-pairs", "Keep your pairs, and part with single tiles."),
    Tip("count", "Throw the tile of which you have seen the most go."),
    Tip("keep-dragons", "Hold on to dragons."),
    Tip(
        "lucky",
        "In the lucky pass, trade the tiles that you do not need.",
        lambda rules: rules.charleston,
        options="swap=expert",
        others="lucky=expert,swap=expert",
    ),
    Tip("call-late", "Call only when you lack three tiles or fewer."),
    Tip("concealed", "Keep your hand hidden: call only to make mahjong."),
)
AIM, SAFE, KEEP_PAIRS, COUNT, KEEP_DRAGONS, LUCKY, CALL_LATE, CONCEALED = range(len(TIPS))
