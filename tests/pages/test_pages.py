from django.contrib.staticfiles import finders


def test_the_rules_draw_deal_4s_group_move(player):
    columns = player.get("/rules/").soup.select(".example .column")
    shown = [" ".join(card["data-card"] for card in c.select("[data-card]")) for c in columns]
    assert shown == ["QD 7D KC 3C", "4C 2C 5D 4S JH JD 5S", "QD 7D KC 3C 2C 5D 4S JH JD 5S", "4C"]


def test_the_manifests_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [bool(finders.find(icon["src"].removeprefix("/static/"))) for icon in icons] == [
        True
    ] * 3
