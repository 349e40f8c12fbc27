"""Mail that is on its way when a fault strikes."""

from collections import Counter

from tests.harness.services import wait_until

# A letter whose sending was cut off is tried again after a minute, and then after two.
PATIENCE_SECONDS = 300


class Letters:
    def __init__(self, server):
        self.server, self.written = server, 0
        self.environment = {"EMAIL_URL": server.url}

    def write(self, ask):
        """`ask` sends one request to the API, until it is answered."""
        if not self.written:
            self.member = ask("POST", "clubs/lantern/players/", {"name": "Lena Post"})["id"]
            ask("POST", f"clubs/lantern/members/{self.member}/", {"email": "lena@example.org"})
        self.written += 1
        letter = {"players": [self.member], "subject": f"Letter {self.written}", "body": "See you soon."}
        assert ask("POST", "clubs/lantern/letters/", letter) == {"letters": 1}

    def arrived(self):
        return Counter(message["Subject"] for _recipients, message in self.server.received)

    def check(self):
        """One can arrive twice, as a site that dies just after sending it cannot know that it did."""
        wait_until(lambda: len(self.arrived()) == self.written, "every letter", PATIENCE_SECONDS)
        return {"letters": self.written, "letters that came twice": self.arrived().total() - self.written}
