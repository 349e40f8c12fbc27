"""A page's forms, read as a browser would send them."""

from dataclasses import dataclass, field
from datetime import date
from html.parser import HTMLParser
from urllib.parse import urljoin

# What a person might type into an empty box that must be filled.
TYPED = {"number": "1", "date": date(2026, 3, 7).isoformat(), "time": "10:00", "email": "ada@example.org"}


@dataclass
class Form:
    action: str
    values: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    def presses(self):
        """The address and the fields that each of its buttons sends."""
        for button in self.buttons or [{}]:
            own = {button["name"]: [button.get("value", "")]} if "name" in button else {}
            yield urljoin(self.action, button.get("formaction", "")), self.values | own


class FormReader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.menu, self.text_box = url, [], None, None, None

    def handle_starttag(self, tag, pairs):
        attributes = {name: value or "" for name, value in pairs}
        if tag == "form" and attributes.get("method") == "post":
            self.form = Form(urljoin(self.url, attributes.get("action", "")))
            self.forms.append(self.form)
        elif self.form and "disabled" not in attributes and hasattr(self, f"read_{tag}"):
            getattr(self, f"read_{tag}")(attributes)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        self.text_box = None

    def handle_data(self, text):
        if self.text_box and text.strip():
            self.form.values[self.text_box] = [text.strip()]

    def read_button(self, attributes):
        if attributes.get("type", "submit") == "submit":
            self.form.buttons.append(attributes)

    def read_input(self, attributes):
        kind, needed = attributes.get("type", "text"), "required" in attributes
        is_unticked = kind in ("checkbox", "radio") and "checked" not in attributes and not needed
        if "name" not in attributes or kind == "file" or is_unticked:
            return
        typed = "400" if attributes.get("inputmode") else TYPED.get(kind, "Some words")
        value = attributes.get("value") or ("on" if kind == "checkbox" else typed if needed else "")
        self.form.values.setdefault(attributes["name"], []).append(value)

    def read_textarea(self, attributes):
        if name := attributes.get("name"):  # One without a name only shows text, and is not sent.
            self.text_box = name
            self.form.values[name] = ["Some Words" if "required" in attributes else ""]

    def read_select(self, attributes):
        self.menu = attributes

    def read_option(self, attributes):
        name, value = self.menu.get("name"), attributes.get("value", "")
        chosen = self.form.values.get(name)
        if "selected" in attributes or chosen is None or (chosen == [""] and "required" in self.menu):
            self.form.values[name] = [value]


def forms_on(page):
    """The forms that post, in a test client's answer."""
    reader = FormReader(page.wsgi_request.get_full_path())
    if page.get("Content-Type", "").startswith("text/html"):
        reader.feed(page.content.decode())
    return reader.forms
