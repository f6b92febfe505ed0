"""The web app, without a browser or a socket."""

from starlette.testclient import TestClient

from farlane.campaign.folder import CampaignFolder
from farlane.web.access_key import Keys
from farlane.web.app import referee_app
from farlane.web.guards import Guards

KEY = "0123456789abcdef" * 2
ROOT = f"/{KEY}/"


def client_of(app):
    return TestClient(Guards(app), base_url="http://127.0.0.1")


class Pages:
    """Addresses are the campaign's or, after a slash, the app's. ``client`` adds no key."""

    def __init__(self, file, alone=False, broadcast=None):
        self.keys = Keys(KEY)
        shelf = CampaignFolder(file.parent, file if alone else None)
        self.client = client_of(referee_app(shelf, self.keys, broadcast))
        self.base = f"{ROOT}c/{file.stem}/"

    def _whole(self, address):
        return ROOT + address[1:] if address.startswith("/") else self.base + address

    def get(self, address="", **query):
        return self.client.get(self._whole(address), params=query, headers={"Accept": "text/html"})

    def post(self, address, files=None, **form):
        """Waits for any long work that it starts."""
        response = self.client.post(self._whole(address), data=form, files=files)
        while response.is_success and "job" in response.json():
            response = self.client.get(response.json()["job"])
        return response

    def do(self, action, files=None, **form):
        revision = self.get("revision").text
        return self.post(f"do/{action}", files, **{"revision": revision, **form})
