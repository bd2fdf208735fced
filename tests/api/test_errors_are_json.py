import pytest
from django.test import Client

from games.api import guests

pytestmark = pytest.mark.django_db


def outcome(response):
    assert response["Content-Type"].startswith("application/json")
    return response.status_code, response.json()["code"], response.json()["detail"]


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("path", ["", "nothing", "me/", "deals/x/ghost-race", "a%0Ab"])
def test_an_unknown_path_points_to_the_docs(method, path):
    status, code, detail = outcome(
        Client(enforce_csrf_checks=True).generic(method, f"/api/v1/{path}")
    )
    assert (status, code, "/api/v1/docs" in detail) == (404, "no_such_endpoint", True)


def test_a_wrong_method_names_the_right_one():
    response = Client(enforce_csrf_checks=True).delete("/api/v1/guests")
    assert outcome(response) == (405, "wrong_method", "This address takes POST, not DELETE.")
    assert response["Allow"] == "POST"


@pytest.mark.parametrize(
    "body",
    [b"{name: Ann}", b"name=Ann", b"\xff\xfe{", b"[" * 50_000],
    ids=["unquoted", "form", "not text", "deep"],
)
def test_a_body_that_is_not_json_is_refused_with_the_cause(client, body):
    status, code, detail = outcome(client.post("/api/v1/guests", body, "application/json"))
    assert (status, code, "one JSON object" in detail) == (400, "unreadable_body", True)


@pytest.mark.parametrize("body", ["[]", "7", "null", '{"name": 7}', ""])
def test_json_of_the_wrong_shape_is_refused(client, body):
    client.post("/api/v1/guests", {}, "application/json")
    status, code, detail = outcome(client.generic("PATCH", "/api/v1/me", body, "application/json"))
    assert (status, code, "name" in detail or "body" in detail) == (400, "invalid_field", True)


def test_a_missing_csrf_header_is_explained():
    client = Client(enforce_csrf_checks=True)
    client.get("/api/v1/me")
    status, code, detail = outcome(client.post("/api/v1/guests", {}, "application/json"))
    assert (status, code, "X-CSRFToken" in detail) == (403, "csrf_failed", True)
    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.post("/api/v1/guests", {}, "application/json", headers=token).status_code == 200


def test_a_crash_is_json_that_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(guests, "visitor", None)
    status, code, detail = outcome(Client(raise_request_exception=False).get("/api/v1/me"))
    assert (status, code) == (500, "server_error")
    assert ("Try again" in detail, "NoneType" in detail) == (True, False)


def test_errors_from_outside_the_routers_are_json_too(client):
    status, code, detail = outcome(client.get("/api/v1/me", headers={"Host": "cards.example"}))
    assert (status, code, "SOLITAIRE_PUBLIC_URL" in detail) == (400, "unknown_host", True)
    assert outcome(client.get("/api/v2/me"))[:2] == (404, "no_such_page")
