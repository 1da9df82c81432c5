from simcore import Policy


def safe_discard(view):
    """The highest spare card that nobody could hit, or else what the base policy would throw."""
    wanted = view.wanted()
    if not wanted:
        return view.inherited()
    safe = -1
    for card in view.spare():
        if card not in wanted:
            safe = card
    return safe if safe >= 0 else view.inherited()


def late_call(view):
    """Stay hidden until two tiles from mahjong."""
    return view.missing() <= 2 and view.missing_with(view.thrown()) < view.missing()


careful = Policy("greedy", discard=safe_discard)
patient = Policy("greedy", call=late_call)
