"""The forms of the roster."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import MaxValueValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.choices import ClubMemberField
from clubs.forms import NameForm
from clubs.models import Club, Membership, Player
from clubs.services.players import is_more_open
from web.email_addresses import EmailField
from web.forms import ChangeForm, day_field
from web.money import MoneyField


def not_ahead(year: int) -> None:
    MaxValueValidator(timezone.now().year)(year)


class MemberForm(ChangeForm, NameForm):
    privacy = forms.ChoiceField(label=_("Everyone else sees"), choices=Player.Privacy.choices, widget=forms.RadioSelect)

    def __init__(self, data: Any, player: Player, *, at_home: bool) -> None:
        """A name can be hidden in any of a player's clubs. Only the first can change it, or show more of it."""
        super().__init__(data, initial={"name": player.full_name, "privacy": player.privacy})
        if not at_home:
            del self.fields["name"]
            self.fields["privacy"] = forms.ChoiceField(
                label=self.fields["privacy"].label,
                choices=[choice for choice in Player.Privacy.choices if not is_more_open(choice[0], player)],
                widget=forms.RadioSelect,
                help_text=_("This holds in every club. Only the first club can change the name, or show more of it."),
            )


class DetailsForm(ChangeForm, forms.Form):
    email = EmailField(required=False)
    phone = forms.CharField(label=_("Phone"), max_length=40, required=False, widget=forms.TelInput)
    federation_numbers = forms.CharField(label=_("Federation numbers"), max_length=200, required=False)
    access_needs = forms.CharField(label=_("Access needs"), max_length=200, required=False)
    fixed_table = forms.IntegerField(label=_("Fixed table"), min_value=1, max_value=999, required=False)
    joined_on = day_field(_("Joined on"), required=False)
    left_on = day_field(_("Left on"), required=False)
    country = forms.CharField(label=_("Country"), max_length=60, required=False)
    birth_year = forms.IntegerField(label=_("Birth year"), min_value=1900, required=False, validators=[not_ahead])


class OwnDetailsForm(ChangeForm, forms.Form):
    DETAILS = ("email", "phone", "country", "birth_year", "federation_numbers", "access_needs")

    def __init__(self, data: Any, member: Membership, *, wants_mail: bool, may_rename: bool) -> None:
        player = member.player
        present = {**vars(member), "name": player.full_name, "privacy": player.privacy, "wants_mail": wants_mail}
        super().__init__(data, initial=present)
        self.fields |= MemberForm(None, player, at_home=may_rename).fields
        self.fields |= {name: field for name, field in DetailsForm().fields.items() if name in self.DETAILS}
        self.fields["language"] = forms.ChoiceField(
            label=_("Language of your mail"), choices=[("", ""), *settings.LANGUAGES], required=False
        )
        if member.email:  # The choice is kept for an address.
            label = _("Send me the club's news and recaps")
            self.fields["wants_mail"] = forms.BooleanField(label=label, required=False)


class NewsForm(forms.Form):
    wants_mail = forms.BooleanField(required=False)


class DuesForm(forms.Form):
    amount = MoneyField(label=_("Amount"))
    paid_on = day_field(_("Paid on"))
    until = day_field(_("Paid until"))


class MergeForm(forms.Form):
    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.fields["keep"] = ClubMemberField(club, label=_("Member to keep"), empty_label="")
        self.fields["drop"] = ClubMemberField(club, label=_("Duplicate"), empty_label="")
