"""The table in a low window, with large system text, and in large print."""

from playwright.sync_api import expect

from games.engine.variants import full_games
from games.pages.lessons import lesson_for
from tests.browser.table_driver import TableDriver
from tests.browser.table_games import Solo

DAY = 24 * 60 * 60
# What is too small for a finger, off the screen, or outside its own bar or button.
MISFITS = """() => {
    const screen = {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
    const within = (box, outer) => box.left >= outer.left - 1 && box.top >= outer.top - 1
        && box.right <= outer.right + 1 && box.bottom <= outer.bottom + 1;
    const parts = ".play-tool, .play-tool span, .play-score > p > :not(.visually-hidden)";
    return [...document.querySelectorAll(parts)].filter((part) => {
        const box = part.getBoundingClientRect();
        if (!box.width) return false;
        const holder = part.parentElement.closest(".play-tool, .play-tools, .play-score");
        const small = part.matches(".play-tool") && Math.min(box.width, box.height) < 44;
        return small || !within(box, screen) || !within(box, holder.getBoundingClientRect());
    }).map((part) => part.textContent);
}"""
COVERED_RANKS = """() => [...document.querySelectorAll(".pile")].filter((pile) => {
    const tag = pile.querySelector(".pile-tag").getBoundingClientRect();
    const rank = [...pile.querySelectorAll(".card-large-rank")].at(-1)?.getBoundingClientRect();
    // A box leaves out half of the stroke.
    return rank && tag.height && tag.bottom > rank.top && tag.top < rank.bottom + rank.height / 10;
}).map((pile) => pile.dataset.pile)"""
CUT_TEXT = """(say) => {
    document.querySelector("[data-slot=say]").textContent = say;
    return [...document.querySelectorAll(".practice-coach, .practice-help")]
        .filter((part) => part.scrollHeight > part.clientHeight).map((part) => part.className);
}"""


def cramped_windows(table):
    """Goes through the small windows, each with three sizes of system text."""
    devtools = table.page.context.new_cdp_session(table.page)
    for pixels in (16, 24, 32):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        expect(table.page.locator("html")).to_have_css("font-size", f"{pixels}px")
        for width, height in [(360, 640), (640, 360), (700, 280)]:
            table.resize(width, height)
            board = table.page.locator(".play-board").bounding_box()
            yield (pixels, width, height), board["width"] * board["height"] / (width * height)


def test_the_bars_fit_low_windows_large_text_and_a_five_day_clock(start_site, new_page):
    site = start_site()
    table = Solo(site, "deuces-and-queens-sprint", r1="2H").open(new_page, phone=True)
    site.skip(5 * DAY)
    table.come_back()
    expect(table.clock).to_contain_text("120:")
    for window, cards_share in cramped_windows(table):
        assert table.page.evaluate(MISFITS) == [], window
        assert cards_share > 0.7, window


def test_the_longest_step_of_any_practice_is_shown_whole(site, new_page):
    longest = max((step.say for game in full_games() for step in lesson_for(game).steps), key=len)
    page = new_page(site, phone=True)
    page.goto("/rules/deuces-and-queens#practice")
    expect(page.locator(".practice .playable")).to_be_visible()
    for window, cards_share in cramped_windows(TableDriver(page)):
        assert page.evaluate(CUT_TEXT, longest) == [], window
        assert cards_share > 0.5, window


def test_no_tag_covers_a_rank_in_large_print(site, new_page):
    game = Solo(site, "deuces-and-queens", r1="2H").after(["r1>u1"] + ["stock>waste"] * 12)
    table = game.open(new_page, phone=True)
    table.toggle_preference("Large-print")
    for window in [(360, 640), (700, 280), (1440, 900)]:
        table.resize(*window)
        assert table.page.evaluate(COVERED_RANKS) == [], window
