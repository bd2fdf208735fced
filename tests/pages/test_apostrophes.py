from pathlib import Path

ROOT = Path(__file__).parents[2]
WORDS_ON_SCREEN = ("frontend/templates/**/*.*", "frontend/static/js/**/*.js", "games/**/*.py")


def test_apostrophes_are_straight_on_every_page_as_in_the_api_messages_beside_them():
    files = [path for pattern in WORDS_ON_SCREEN for path in ROOT.glob(pattern)]
    assert files
    assert [path for path in files if "’" in path.read_text(encoding="utf-8")] == []
