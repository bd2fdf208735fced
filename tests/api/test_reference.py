import pytest

from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from tests.support.games import stock_pool

pytestmark = pytest.mark.django_db


@pytest.fixture
def paths(client):
    return client.get("/api/v1/openapi.json").json()["paths"]


def test_the_example_of_each_request_that_needs_no_id_works(client, paths):
    stock_pool(count=5)
    tried = {}
    for path, methods in paths.items():
        for method, operation in methods.items():
            if "requestBody" in operation and "{" not in path:
                client.force_login(create_guest("Ann"))
                example = operation["requestBody"]["content"]["application/json"]["example"]
                tried[path] = getattr(client, method)(path, example, "application/json").status_code
    assert "/api/v1/solo" in tried
    assert tried == dict.fromkeys(tried, 200)


def test_every_example_has_the_fields_that_its_request_needs(client):
    schema, lacking = client.get("/api/v1/openapi.json").json(), {}
    for path, methods in schema["paths"].items():
        for operation in methods.values():
            if operation.get("requestBody", {}).get("required"):
                content = operation["requestBody"]["content"]["application/json"]
                model = schema["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]]
                lacking[path] = set(model.get("required", [])) - content["example"].keys()
    assert "/api/v1/clubs/{code}/night" in lacking
    assert {path: fields for path, fields in lacking.items() if fields} == {}


def test_the_examples_make_a_club_and_set_its_race_night(client, paths):
    def send(path, **parameters):
        example = paths[path]["post"]["requestBody"]["content"]["application/json"]["example"]
        return client.post(path.format(**parameters), example, "application/json")

    client.force_login(create_guest("Ann"))
    club = send("/api/v1/clubs").json()
    assert send("/api/v1/clubs/{code}/night", **club).status_code == 200


def test_the_variants_are_listed(paths):
    [slug] = paths["/api/v1/variants/{slug}"]["get"]["parameters"]
    assert slug["schema"]["enum"] == list(VARIANTS)
