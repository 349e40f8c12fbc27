"""How a service stops to ask, when what was sent may be a slip or cannot be taken back."""

from collections.abc import Mapping

YES = "yes"


class Question(Exception):
    """Nothing was saved. The page sends the same form again, with one of the choices as its `answer`."""

    def __init__(self, detail: str, choices: Mapping[str, str]) -> None:
        super().__init__(detail)
        self.detail = detail
        self.choices = choices  # The label of each button, by its answer.
