"""Finding and erasing a name in every field that is declared as free text or as a title."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.apps import apps
from django.db.models import QuerySet

from clubs.models import Club, Player
from clubs.privacy.masking import SOMEONE, mask_of
from clubs.privacy.mentions import Mention
from clubs.privacy.redaction import ADDRESS, Scrubber, with_parts
from web.texts import Declared, Use, Whose, fields_for


@dataclass(frozen=True, slots=True)
class WrittenField:
    """One field, in the rows of one club that have something in it."""

    rows: QuerySet[Any]
    field: str
    declared: Declared
    whose: Whose

    def values(self) -> Iterator[Any]:
        return self.rows.order_by().values_list(self.field, flat=True).distinct().iterator()

    def among(self, rows: QuerySet[Any]) -> "WrittenField":
        return WrittenField(rows, self.field, self.declared, self.whose)

    def of(self, path: str, player: Player) -> QuerySet[Any]:
        return self.rows.filter(**{path: player}) if path else self.rows.none()


def written_by(club: Club, use: Use) -> Iterator[WrittenField]:
    """The log has no `TEXTS`, because it is erased entry by entry and never listed."""
    for model in apps.get_models():
        if whose := getattr(model, "TEXTS", None):
            for field, declared in fields_for(model, use).items():
                rows = model._default_manager.filter(**{whose.club: club.pk}).exclude(**{field: ""})
                if declared.prefix:
                    rows = rows.filter(**{f"{field}__istartswith": declared.prefix})
                yield WrittenField(rows, field, declared, whose)


def texts_in(value: Any) -> list[str]:
    if isinstance(value, dict):
        value = [*(key for key in value if " " in key), *value.values()]
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item)]
    return [value] if isinstance(value, str) else []


def titles_of(club: Club) -> set[str]:
    """Erasing someone called May must spare the May Open."""
    return {text for written in written_by(club, Use.TITLE) for value in written.values() for text in texts_in(value)}


def mentions_among(club: Club, fields: list[WrittenField], scrubber: Scrubber) -> Iterator[Mention]:
    """A text that stands in several places, as an event's name or a team's does, is one mention."""
    places: dict[str, list[WrittenField]] = defaultdict(list)
    for written in fields:
        for value in filter(scrubber.finds, written.values()):
            text = ", ".join(filter(scrubber.finds, texts_in(value)))
            places[text].append(written.among(written.rows.filter(**{written.field: value})))
    for text, found in places.items():
        key = hashlib.sha256(f"{club.pk}:{found[0].declared.use}:{text}".encode()).hexdigest()
        yield Mention(key, str(found[0].declared.label), text, partial(clean, found, scrubber))


def free_mentions(club: Club, fields: list[WrittenField], player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    """Texts that name them. One that is masked now must go, or erasing would bring the name back to light."""
    is_theirs_alone = scrubber.spared.isdisjoint(scrubber.names - {player.stand_in})
    is_masked = is_theirs_alone and player.privacy != Player.Privacy.FULL
    for mention in mentions_among(club, fields, scrubber.thorough()):
        yield replace(mention, is_tied=is_masked, is_likely=is_theirs_alone)


def on_its_pages(club: Club) -> list[WrittenField]:
    """The free text of the club's and its events' own pages."""
    return [written for written in written_by(club, Use.FREE) if written.whose.public and not written.whose.about]


def addresses_naming(club: Club, scrubber: Scrubber) -> Iterator[Mention]:
    thorough = scrubber.thorough()
    mentions = mentions_among(club, on_its_pages(club), thorough)
    return (mention for mention in mentions if any(map(thorough.withholds, ADDRESS.findall(mention.text))))


def partial_mentions(club: Club, scrubber: Scrubber) -> Iterator[Mention]:
    """Those that have only a first name or a surname."""
    fields = on_its_pages(club)
    by_any_part = scrubber.also(with_parts(scrubber.names)).in_own_affairs()
    surely = scrubber.thorough()
    return (mention for mention in mentions_among(club, fields, by_any_part) if not surely.finds(mention.text))


def clean(fields: list[WrittenField], scrubber: Scrubber) -> None:
    for written in fields:
        scrubber.clean_rows(written.rows, written.field)


def titles_naming(club: Club, scrubber: Scrubber) -> Iterator[Mention]:
    """A title is listed even in the person's own event, as it may honour a namesake."""
    return mentions_among(club, list(written_by(club, Use.TITLE)), scrubber)


def mentions_in_club(club: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    others = []
    for written in written_by(club, Use.FREE):
        own, about = written.of(written.whose.own, player), written.of(written.whose.about, player)
        others.append(written.among(written.rows.exclude(pk__in=own).exclude(pk__in=about)))
    yield from free_mentions(club, others, player, scrubber)
    yield from titles_naming(club, scrubber)
    yield from partial_mentions(club, scrubber)


def mentions_in_association(association: Club, player: Player, scrubber: Scrubber) -> Iterator[Mention]:
    """What its public pages say of someone who is not its member, in the words that visitors read there."""
    fields = [
        written.among(written.rows.filter(**{written.whose.public: True}))
        for written in written_by(association, Use.FREE)
        if written.whose.public and association.is_public
    ]
    mask = mask_of(association)
    for mention in free_mentions(association, fields, player, Scrubber(scrubber.names, SOMEONE, scrubber.spared)):
        yield replace(mention, kind=f"{association.name}, {mention.kind}", text=mask(mention.text))


def erase_from_own_texts(club: Club, player: Player, scrubber: Scrubber, in_files: list[str]) -> None:
    """`in_files` are the nicknames that imported games gave them."""
    by_any_part = scrubber.also(with_parts({*scrubber.names, *in_files})).in_own_affairs()
    thorough = scrubber.thorough(with_lone_words=True)
    for written in written_by(club, Use.FREE):
        by_any_part.clean_rows(written.of(written.whose.about, player), written.field)
        thorough.clean_rows(written.of(written.whose.own, player), written.field)
