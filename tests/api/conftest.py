import pytest
from django.test import Client

from review.models.tokens import ApiToken


class Caller:
    """Sends JSON with a user's token, to paths under /api/v1/. CSRF is checked, as on a real server."""

    def __init__(self, user):
        self.secret = ApiToken.issue(user, "tests")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def send(self, method, path, **fields):
        as_json = {} if method == "get" else {"content_type": "application/json"}
        return getattr(self.client, method)(f"/api/v1/{path}", fields, **as_json)

    def get(self, path, **query):
        response = self.send("get", path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def upload(self, path, **fields):
        return self.client.post(f"/api/v1/{path}", fields)


@pytest.fixture
def api(owner):
    return Caller(owner)
