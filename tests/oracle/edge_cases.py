"""Hands that other programs get wrong: (hand, phase or row, cards missing).

A row, unlike a phase, has " x " in its text.
"""

MELDS = [
    # One wild used in two groups.
    ("R3 B3 W G8 Y8", "set 3 + set 3", 1),
    # One natural used in two groups.
    ("R4 B4 G4 R5 R6 R7", "set 3 + run 4", 1),
    # All four copies taken for the set.
    ("R4 B4 G4 Y4 R5 R6 R7", "set 3 + run 4", 0),
    # The first group found blocks the second.
    ("R4 B4 W R5 R6 R7 R8 G8 B8", "set 4 + run 4", 0),
    # Two sets of one number.
    ("R10 R10 B10 B10 G10 Y10", "set 3 + set 3", 0),
    # A run that wraps.
    ("R11 R12 R1 R2", "run 4", 2),
    # Wilds tried only above the top card.
    ("R11 R12 W W", "run 4", 0),
    # No natural.
    ("W W W W W W W W S S", "set 3 + set 3", 1),
    # One group may be all wilds.
    ("R2 W W W W W", "set 3 + set 3", 0),
    # A skip counted as a colour.
    ("B1 B2 B3 B4 B5 B6 S", "color 7", 1),
    # R5 counted for colour and for number.
    ("R1 R2 R3 R5 B5 G5 Y5 Y5", "color 4 + set 5", 1),
    # Two pairs taken for four alike.
    ("R2 R2 R7 R7 G1 G1 G1 G1", "4 x red + 4 x green", 2),
    # A joker in a group that allows none.
    ("R2 R2 R2 J G1 G1 G1 G1", "4 x red + 4 x green*", 1),
    # An odd card in between breaks the run.
    ("R2 B4 G6 Y7 R8", "even run 4", 0),
    # Five evens taken for a run of them.
    ("R2 B4 G8 Y10 R12", "even run 5", 1),
    # A run of odds that wraps.
    ("R9 B11 W W R1", "odd run 5", 1),
    # Colour ignored in a set.
    ("R5 R5 B5 G5", "color set 3", 1),
    # One colour used twice.
    ("R5 R5 B5 G5", "rainbow set 4", 1),
    # The first 4 found blocks the 3.
    ("R3 R4 B5 G6 Y4", "rainbow run 4", 0),
    # Any three pairs accepted.
    ("R4 B4 G5 Y5 R7 B7", "run 3 of pairs", 2),
    # The wild that is asked for also fills the set.
    ("R4 B4 G4 W", "wild 1 + set 4", 1),
    # A wild standing for a skip.
    ("R4 B4 G4 W", "skip 1 + set 3", 1),
    # A wild where none is allowed.
    ("R1 R2 W R4 R5", "natural run 5", 1),
    # Another number accepted.
    ("R6 B6 G6 R7 W", "set 3 of 7s", 1),
    # A bound off by one.
    ("R1 B6 G7 Y6 R2", "range 5 from 1 to 6", 1),
    # One colour split between two groups that must differ.
    ("R1 R2 R3 R4 R5 R6 R7 R8 B1 G2", "color 4 + color 4 of another color", 3),
]
