import pytest
from django.db import OperationalError, connection
from django.test import Client

from games.pages import home
from games.players.operations import create_guest


@pytest.mark.django_db
def test_an_unknown_page_offers_the_way_home(client):
    page = client.get("/no/such/page")
    assert page.status_code == 404
    assert "Go to the home page" in page.text


@pytest.mark.django_db
def test_a_stale_form_says_that_nothing_changed():
    page = Client(enforce_csrf_checks=True).post("/")
    assert page.status_code == 403
    assert "Nothing was changed" in page.text


def test_an_unknown_host_names_the_setting_and_needs_no_database(client):
    page = client.get("/", headers={"Host": "cards.example"})
    assert page.status_code == 400
    assert "SOLITAIRE_PUBLIC_URL" in page.text


def test_a_crash_gets_a_page_that_needs_no_database(monkeypatch):
    monkeypatch.setattr(home, "visitor", None)
    page = Client(raise_request_exception=False).get("/")
    assert page.status_code == 500
    assert "Try again" in page.text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/no/such/page", 404), ("GET", "/%00", 404), ("POST", "/", 403), ("GET", "/", 503)],
)
def test_error_pages_need_no_database(method, path, status):
    def down(*_):
        raise OperationalError("The server closed the connection.")

    client = Client(enforce_csrf_checks=True)
    client.force_login(create_guest("Ann"))
    with connection.execute_wrapper(down):
        page = client.generic(method, path)
    assert (page.status_code, "Go to the home page" in page.text) == (status, True)
