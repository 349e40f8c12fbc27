"""A director's hands, which count what they do."""

from playwright.sync_api import expect

NAMED_KEYS = {"\t": "Tab", "\n": "Enter"}


class Hands:
    def __init__(self, page):
        self.page, self.clicks, self.keys = page, 0, 0

    def click(self, name, role="button"):
        self.clicks += 1
        self.page.get_by_role(role, name=name, exact=True).click()

    def fill(self, label, text):
        self.clicks += 1
        self.page.get_by_label(label, exact=True).fill(text)

    def unfold(self, summary):
        self.clicks += 1
        self.page.locator("summary", has_text=summary).click()

    def type(self, keys):
        """Into whatever has the cursor."""
        for key in keys:
            self.keys += 1
            self.page.keyboard.press(NAMED_KEYS[key]) if key in NAMED_KEYS else self.page.keyboard.type(key)


def start_tournament(page, players, rounds=2, divisions=1):
    """From the director's home page to the draft of round 1. Return the hands, with their count."""
    hands = Hands(page)
    hands.click("New tournament", "link")
    hands.fill("Name", "Winter Open")
    hands.fill("Players", players)
    hands.fill("Rounds", str(rounds))
    hands.fill("Divisions", str(divisions))
    page.get_by_label("Pairing", exact=True).select_option("swiss")
    hands.click("Create and pair round 1")
    expect(page.get_by_role("button", name="Publish and start round 1")).to_be_visible()
    return hands


def enter(page, keys, told):
    hands = Hands(page)
    expect(page.get_by_label("Name or table")).to_be_focused()
    hands.type(keys)
    expect(page.locator("#receipt")).to_contain_text(told)
    return hands
