from django.contrib.staticfiles import finders


def test_the_manifests_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [bool(finders.find(icon["src"].removeprefix("/static/"))) for icon in icons] == [
        True
    ] * 3
