"""Exact meld checks for phases and mahjong rows.

A *layout* of a goal picks one option for each group, and its distinct layouts are its *ways*. Where
all the slots of a goal sort the cards into the same classes (by number, say), a tracker follows all
its ways at once, card by card. Other goals go to the solver, which keeps a ledger of the ways where
there is room, and otherwise searches.
"""
