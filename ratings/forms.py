from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.choices import PersonField
from clubs.models import Club, Player, Viewer
from ratings.models import Pool
from ratings.queries.associations import labels_of, players_to_adjust
from ratings.queries.explanations import GameShare
from ratings.queries.joining import waiting_history_of
from ratings.queries.lists import ListFilter
from ratings.queries.national import latest_lists
from ratings.systems.catalogue import DEFAULT, SYSTEMS
from text.names import LONGEST_NAME
from web.forms import ChangeForm, day_field


def either(label: Any, yes: Any, no: Any) -> forms.NullBooleanField:
    choices = [("", _("Everyone")), ("true", yes), ("false", no)]
    return forms.NullBooleanField(label=label, required=False, widget=forms.Select(choices=choices))


class ListForm(forms.Form):
    """The filters of a rating list, on the page and in the API."""

    active = either(_("Activity"), _("Active"), _("Inactive"))
    provisional = either(_("Status"), _("Provisional"), _("Established"))
    as_of = day_field(_("As of"), required=False)

    def __init__(self, data: Any, club: Club, viewer: Viewer) -> None:
        super().__init__(data)
        self.pools = list(Pool.objects.of_club(club).select_related("club"))
        pools = [(pool.pk, str(pool)) for pool in self.pools]
        self.fields["pool"] = forms.ChoiceField(label=_("Rating pool"), choices=pools, required=False)
        # While its games await the officer, the club's members are not yet on the association's list.
        asked = data.get("pool") or str(getattr(waiting_history_of(club), "pk", ""))
        self.pool = min(self.pools, key=lambda pool: str(pool.pk) != asked, default=None)
        sharing = Club.objects.visible_to(viewer).filter(pool_uses__pool=self.pool, pool_uses__is_accepted=True)
        self.fields["club"] = forms.ModelChoiceField(
            sharing, label=_("Club"), required=False, to_field_name="slug", empty_label=_("Everyone")
        )
        self.is_shared = sharing.count() > 1

    @property
    def choice(self) -> ListFilter:
        self.is_valid()  # What is wrong shows beside its box, and filters nothing.
        return ListFilter(*map(self.cleaned_data.get, ("as_of", "club", "active", "provisional")))


class ReportForm(forms.Form):
    game = forms.TypedChoiceField(label=_("Game"), coerce=int)
    message = forms.CharField(label=_("What should it be?"), max_length=500)

    def __init__(self, data: Any, lines: Sequence[GameShare]) -> None:
        super().__init__(data)
        choices = [(line.game, f"{line.round}. {line.opponent_name}, {line.score}–{line.against}") for line in lines]
        self.fields["game"].choices = choices  # type: ignore[attr-defined]


class PoolForm(ChangeForm, forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a thing", "Name"),
        max_length=LONGEST_NAME,
        required=False,
        help_text=_("The word list or language."),
    )
    system = forms.ChoiceField(
        label=_("System"), choices=[(name, system.title) for name, system in SYSTEMS.items()], initial=DEFAULT
    )
    club_rules = forms.BooleanField(label=_("With NASPA, use its gentler rules for club events"), required=False)


class InviteForm(forms.Form):
    slug = forms.CharField(
        label=_("Club"), max_length=500, help_text=_("The address of its page, or the code of a private club.")
    )

    def clean_slug(self) -> str:
        """People paste the whole address, and a phone adds a capital."""
        typed: str = self.cleaned_data["slug"]
        slug = typed.rpartition("/clubs/")[2].strip("/").partition("/")[0]
        return slug if Club.objects.filter(slug=slug).exists() else slug.lower()


class AssociateField(PersonField):
    """A club's own members by their whole names, and other clubs' as everyone sees them, with club and rating."""

    def __init__(self, club: Club, players: QuerySet[Player], **options: Any) -> None:
        self.labels = labels_of(club)
        super().__init__(players, **options)

    def label_from_instance(self, player: Player) -> str:
        return self.labels.get(player.pk, player.name)


class AdjustForm(forms.Form):
    rating = forms.IntegerField(label=_("Rating"))
    dated = day_field(_("As of"), required=False)
    reason = forms.CharField(label=_("Reason"), max_length=500)

    def __init__(self, data: Any, club: Club, pool: Pool) -> None:
        super().__init__(data, initial={"dated": club.today()})
        self.fields["player"] = AssociateField(club, players_to_adjust(club, pool), label=_("Player"))
        self.order_fields(["player"])


class EnrolForm(forms.Form):
    def __init__(self, data: Any, club: Club, pool: Pool, viewer: Viewer) -> None:
        super().__init__(data, auto_id="guest_%s")
        rated = Player.objects.named_openly(viewer).filter(pk__in=pool.ratings.values("player"))
        self.fields["player"] = PersonField(rated.exclude(memberships__club=club), label=_("Player"))


def event_fields(club: Club) -> dict[str, forms.Field]:
    """For an event's set-up form: `pool` and `seed_list`, each only where there is a choice."""
    fields: dict[str, forms.Field] = {}
    if len(pools := Pool.objects.of_club(club)) > 1:
        fields["pool"] = forms.ModelChoiceField(pools, label=_("Rating pool"), required=False, empty_label=None)
    if lists := latest_lists(club):
        latest = club.national_lists.filter(pk__in=[word_list.pk for word_list in lists])
        fields["seed_list"] = forms.ModelChoiceField(
            latest, label=_("Seed by"), required=False, empty_label=_("Club rating")
        )
    return fields
