from playwright.sync_api import expect


def test_recording_a_game(site, director_page):
    page = director_page
    site.create_director()
    for name in ("Ada", "Ben", "Cleo"):
        site.api("POST", "clubs/lantern/players/", {"name": name})
    page.get_by_role("link", name="Record a game").click()
    for seat, name in enumerate(("Ada", "Ben", "Cleo"), 1):
        page.get_by_label(f"Player {seat}").select_option(label=name)
    page.get_by_role("button", name="Start the game").click()

    for name, move in (("Ada", "8F JACK"), ("Ben", "I5 YEUKY"), ("Cleo", "15A DOG")):
        page.get_by_label(f"To move: {name}").fill(move)
        page.keyboard.press("Enter")

    expect(page.get_by_role("alert")).to_have_text("The word must touch a tile that is on the board.")
    expect(page.get_by_label("To move: Cleo")).to_have_value("15A DOG")
    expect(page.locator("dd")).to_have_text(["34", "20", "0"])
    expect(page.locator(".board .tile")).to_have_count(8)
