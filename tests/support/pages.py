"""The web app, without a browser or a socket."""

from starlette.testclient import TestClient

from farlane.campaign.shelf import Shelf
from farlane.web.app import referee_app
from farlane.web.guards import Guards


def client_of(app):
    return TestClient(Guards(app), base_url="http://127.0.0.1")


class Pages:
    def __init__(self, file):
        self.client = client_of(referee_app(Shelf(file.parent)))
        self.base = f"/c/{file.stem}/"

    def get(self, address="", **query):
        return self.client.get(self.base + address, params=query, headers={"Accept": "text/html"})

    def post(self, address, files=None, **form):
        """Waits for any long work that it starts."""
        path = address if address.startswith("/") else self.base + address
        response = self.client.post(path, data=form, files=files)
        while response.is_success and "job" in response.json():
            response = self.client.get(response.json()["job"])
        return response

    def do(self, action, files=None, **form):
        revision = self.get("revision").text
        return self.post(f"do/{action}", files, **{"revision": revision, **form})
