"""How many deals the pool keeps on each shelf, for each variant in demand.

Every variant reaches one level before any goes on to the next.
"""

Levels = tuple[tuple[str, int], ...]

UNGRADED = ""
FOR_BOTS = "for bots"
"""Any deal whose bots' games are worked out."""

URGENT: Levels = ((UNGRADED, 2), (FOR_BOTS, 1), (UNGRADED, 8), (FOR_BOTS, 3))
RESERVE: Levels = ((UNGRADED, 60),)
"""Enough for a crowd that arrives at once."""
GRADED: Levels = (("easy", 2), ("medium", 1), ("hard", 1), ("easy", 8), ("medium", 3), ("hard", 3))
FULLEST_BAND = 12
