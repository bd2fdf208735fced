"""Solo games set up for a test, and opened on the table."""

from games.engine.cards import parse_card
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS
from tests.browser.table_driver import TableDriver


class Solo:
    """A guest's game. `socket` is a second tab of it, which shows what the server has stored."""

    def __init__(self, site, slug, **tops):
        """With `tops`, such as `t1="8C 7H"`, those cards are dealt on top of those piles."""
        self.site, self.guest = site, site.guest()
        seed = {"seed": f"stacked {self.guest.id}"} if tops else {}
        self.attempt = self.guest.post("/solo", variant=slug, **seed)["attempt"]
        if tops:
            cards = _stack_the_deck(VARIANTS[slug], tops)
            site.sql("UPDATE deals_deal SET cards = %s WHERE seed = %s", cards, seed["seed"])
        self.socket = self.guest.connect(f"/ws/attempts/{self.attempt}")
        self.socket.until("board")

    @property
    def line(self):
        return self.site.solution(self.attempt)

    def after(self, moves):
        self.socket.play(moves.split() if isinstance(moves, str) else moves)
        return self

    def open(self, new_page, url="", **options):
        page = new_page(self.site, guest=self.guest, **options)
        page.goto(f"{url}/attempts/{self.attempt}")
        return TableDriver(page).wait()

    def stored(self, table=None):
        """The server's board, once the table has saved its moves."""
        if table:
            table.wait_until_saved()
        self.socket.send("sync")
        return self.socket.until("board")


def _stack_the_deck(variant, tops):
    piles = [bytearray(cards) for cards in deal_cards(variant, "table")]
    wanted = {}
    for name, written in tops.items():
        pile = variant.index_of[name]
        for depth, card in enumerate(reversed(written.split()), start=1):
            wanted[pile, len(piles[pile]) - depth] = parse_card(card)
    free = [
        (pile, height)
        for pile, cards in enumerate(piles)
        for height in range(len(cards))
        if variant.piles[pile].base is None
    ]
    for (pile, height), card in wanted.items():
        other, at = next((other, at) for other, at in free if piles[other][at] == card)
        piles[other][at], piles[pile][height] = piles[pile][height], card
        free.remove((pile, height))
    return b"".join(piles)
