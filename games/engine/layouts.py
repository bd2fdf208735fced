"""How a variant's piles may be arranged on screen."""

Layout = tuple[str, ...]
"""Rows of pile names, with `.` for a gap. The browser picks the one that fits its window best."""

BOX_KITE_LAYOUTS: tuple[Layout, ...] = (
    (". d1 d2 d3 d4 . . u1 u2 u3 u4 .", "t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 t11 t12"),
    (". d1 d2 d3 d4 .", ". u1 u2 u3 u4 .", "t1 t2 t3 t4 t5 t6", "t7 t8 t9 t10 t11 t12"),
)
DEUCES_AND_QUEENS_LAYOUTS: tuple[Layout, ...] = ()
ACES_AND_KINGS_LAYOUTS: tuple[Layout, ...] = ()
DOUBLE_ACES_AND_KINGS_LAYOUTS: tuple[Layout, ...] = ()
KLONDIKE_LAYOUTS: tuple[Layout, ...] = ()
