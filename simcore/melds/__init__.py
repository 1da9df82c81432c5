"""Exact meld checks for phases and mahjong rows.

A *layout* of a goal picks one option for each group. Where all the slots of a goal sort the cards
into the same classes (by number, say), its layouts are listed ahead of time as *ways*, and a
tracker follows all of them at once, card by card. Other goals go to the solver.
"""
