import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.errors import Refusal
from games.players.names import clean_name
from tests.support.refusals import raises_saying

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
FAMILY = "👩\u200d👩\u200d👧\u200d👦"


@pytest.mark.parametrize(
    "name",
    [
        *("Zoë O'Neill", "李", "さくら", "김민준", "Дмитрий", "Ἀθηνᾶ", "محمد", "שָׂרָה", "น้ำฝน"),
        *("علی\u200cرضا", "क्षत्रिय", "ශ්\u200dරී", "🦊", "❤\ufe0f", "1\ufe0f\u20e3", "🇧🇷 Bia"),
        *(SCOTLAND, FAMILY * 24, "<b>Ann</b>", "x" * 24),
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "typed",
    [
        "  Zoë   Lee\r\n",
        "Zoe\u0308 Lee",
        "Zoë\u00a0Lee\u3000",
        "\ufeffZoë\tLee\x00",
        "\u202eZoë Lee",
        "\u200d Zo\u200dë\ufe0f L\U000e0041ee\u034f",
    ],
)
def test_names_that_look_alike_are_stored_alike(typed):
    assert clean_name(typed) == "Zoë Lee"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((blank, "looks blank") for blank in ["", " \n", "\u200b\u200d", "\u3164", "\u2800"]),
        *((blank, "looks blank") for blank in ["\u0301", "\ufe0f", "\U0001d159", "\ud800"]),
        ("x" * 25, "too long: 25 characters"),
        (FAMILY * 25, "too long: 25 characters"),
        ("Z" + "\u0336" * 30, "too many accents"),
    ],
    ids=ascii,
)
def test_a_blank_or_overlong_name_is_refused_with_the_reason(typed, reason):
    with raises_saying(Refusal, reason):
        clean_name(typed)


@settings(max_examples=300)
@given(st.text("aeЖ李1 \t\u0301\u0308\u034f\u200b\u200d\ufe0f\u20e3👩", max_size=8))
def test_saving_a_name_again_does_not_change_it(typed):
    name = clean_name("A" + typed)
    assert clean_name(name) == name


@pytest.mark.django_db
@pytest.mark.parametrize("typed", ["Wren Bot", " falcon  BOT", "Heron-Bot."])
def test_no_person_takes_a_bots_name(client, typed):
    def send(method, path, name):
        return method(f"/api/v1/{path}", {"name": name}, content_type="application/json")

    assert send(client.post, "guests", typed).json()["code"] == "name_of_a_bot"
    assert send(client.post, "guests", "Wren").json()["name"] == "Wren"
    assert send(client.patch, "me", typed).json()["code"] == "name_of_a_bot"
