"""Exact meld checks for phases and mahjong rows.

A *layout* of a goal picks one option for each of its groups: a set of 7s and a run from 4. A hand
is changed through `updates`, and asked through `queries`, `layouts` and `prospects`. Its answers
follow from its cards and its goals alone, whichever of the `methods` works them out.
"""
