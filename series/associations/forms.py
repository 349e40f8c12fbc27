from typing import Any

from django import forms
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext_lazy as _

from clubs.choices import MemberField
from clubs.models import Club, Membership, Player
from ratings.forms import AssociateField
from ratings.queries.associations import known_to, partners_of, shared_by
from web.forms import day_field


class PublishListForm(forms.Form):
    dated = day_field(_("As of"))

    def __init__(self, data: Any, association: Club) -> None:
        super().__init__(data, initial={"dated": association.today()})
        if len(pools := shared_by(association)) > 1:
            self.fields["pool"] = forms.ModelChoiceField(pools, label=_("Rating pool"), empty_label=None)


class MergeAssociatesForm(forms.Form):
    def __init__(self, data: Any, association: Club) -> None:
        super().__init__(data)
        for name, label in (("keep", _("Member to keep")), ("drop", _("Duplicate"))):
            self.fields[name] = AssociateField(association, known_to(association), label=label, empty_label="")


class IntroductionForm(forms.Form):
    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        first_memberships = Membership.objects.filter(player=OuterRef("pk"), is_erased=False).order_by("pk")
        kept_back = Player.objects.members_of(club).exclude(privacy=Player.Privacy.FULL)
        kept_back = kept_back.annotate(home=Subquery(first_memberships.values("club")[:1])).filter(home=club.pk)
        others = partners_of(club).filter(is_public=True).exclude(pk=club.pk)
        self.fields["player"] = MemberField(kept_back, label=_("Player"), empty_label="")
        self.fields["to"] = forms.ModelChoiceField(others, label=_("Club"), empty_label="")
        self.is_of_use = kept_back.exists() and others.exists()
