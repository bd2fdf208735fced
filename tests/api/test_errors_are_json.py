import pytest
from django.test import Client

from games.api import guests

pytestmark = pytest.mark.django_db


def outcome(response):
    assert response["Content-Type"].startswith("application/json")
    return response.status_code, response.json()["detail"]


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("path", ["", "nothing", "me/", "deals/x/ghost-race", "a%0Ab"])
def test_an_unknown_path_points_to_the_docs(method, path):
    status, detail = outcome(Client(enforce_csrf_checks=True).generic(method, f"/api/v1/{path}"))
    assert (status, "/api/v1/docs" in detail) == (404, True)


def test_a_wrong_method_names_the_right_one():
    response = Client(enforce_csrf_checks=True).delete("/api/v1/guests")
    assert outcome(response) == (405, "This address takes POST, not DELETE.")
    assert response["Allow"] == "POST"


@pytest.mark.parametrize(
    "body",
    [b"{name: Ann}", b"name=Ann", b"\xff\xfe{", b"[" * 50_000],
    ids=["unquoted", "form", "not text", "deep"],
)
def test_a_body_that_is_not_json_is_refused_with_the_cause(client, body):
    status, detail = outcome(client.post("/api/v1/guests", body, "application/json"))
    assert (status, "one JSON object" in detail) == (400, True)


@pytest.mark.parametrize("body", ["[]", "7", "null", '{"name": 7}', ""])
def test_json_of_the_wrong_shape_is_refused(client, body):
    client.post("/api/v1/guests", {}, "application/json")
    status, detail = outcome(client.generic("PATCH", "/api/v1/me", body, "application/json"))
    assert (status, "name" in detail or "body" in detail) == (400, True)


def test_a_missing_csrf_header_is_explained():
    client = Client(enforce_csrf_checks=True)
    client.get("/api/v1/me")
    status, detail = outcome(client.post("/api/v1/guests", {}, "application/json"))
    assert (status, "X-CSRFToken" in detail) == (403, True)
    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    assert client.post("/api/v1/guests", {}, "application/json", headers=token).status_code == 200


def test_a_crash_is_json_that_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(guests, "visitor", None)
    status, detail = outcome(Client(raise_request_exception=False).get("/api/v1/me"))
    assert (status, "Try again" in detail, "NoneType" in detail) == (500, True, False)


def test_errors_from_outside_the_routers_are_json_too(client):
    status, detail = outcome(client.get("/api/v1/me", headers={"Host": "cards.example"}))
    assert (status, "SOLITAIRE_PUBLIC_URL" in detail) == (400, True)
    assert outcome(client.get("/api/v2/me"))[0] == 404
