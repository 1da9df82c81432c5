"""The rules of mahjong in a few sentences, for a player on the page."""

from simcore.prose import counted
from simcore.rules.model import Rules


def how_to_play(rules: Rules) -> list[str]:
    sentences = {
        "You have seven tiles and a board. Each row of the board is a way to win with eight tiles. "
        "The tiles of one group must all be the same, and a group with a J may have jokers.": True,
        "First, tiles are passed: three to your right, two across and one to your left. Then you "
        "may set out up to three tiles and swap them unseen for those of others.": rules.charleston,
        "On your turn, draw a tile and throw one.": True,
        "You may call a tile that another player throws, if your board has a space for it. You "
        "take it and throw another, and from then on everybody can see your tiles.": True,
        "The first to fill a row makes mahjong, and scores that row. The most points after "
        f"{counted(rules.rounds, 'round')} win.": True,
    }
    return [sentence for sentence, holds in sentences.items() if holds]
