from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django import forms
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _

from clubs.forms import FoundingForm
from clubs.models import User
from games.queries.rules import founding_choices
from tilehall.backups import layout
from tilehall.backups.copies import moment_of
from tilehall.backups.later import rows_in


class FirstClubForm(FoundingForm):
    game = forms.ChoiceField(
        label=_("Game and language"),
        choices=founding_choices,
        required=False,
        help_text=_("It sets the tiles, the rules and the word list. You can change it later."),
    )
    field_order = ["club_name", "game", "time_zone"]


def contents_of(backup: Path) -> str:
    """Enough to tell the club's backup from that of one made by mistake. A damaged file is refused at the restore."""
    try:
        with ZipFile(backup) as archive:
            manifest = layout.manifest_in(archive)
            names = ", ".join(club["name"] for club in rows_in(archive, manifest, "clubs.club"))
            members = sum(not member.get("is_erased") for member in rows_in(archive, manifest, "clubs.membership"))
    except layout.DAMAGE:
        return ""
    return f"· {Truncator(names).chars(80)} · {_('Members')}: {members}"


def label_for(backup: Path) -> str:
    """Its age goes first. The time in its name is in UTC, and an empty site has no time zone to give it in."""
    moment = moment_of(backup)
    title = _("Age: %(time)s") % {"time": timesince(moment)} if moment else backup.stem
    label = '<span><b>{}</b> {}<br><small class="soft">{}</small></span>'
    return format_html(label, title, contents_of(backup), backup)


class RestoreForm(forms.Form):
    found = forms.ChoiceField(label=_("Backups found on this computer"), required=False, widget=forms.RadioSelect)
    file = forms.FileField(label=_("Backup file"), required=False, widget=forms.FileInput({"accept": ".zip"}))

    def __init__(self, *sent: Any, found: list[Path]) -> None:
        super().__init__(*sent)
        if found:
            self.fields["found"].choices = [(str(path), label_for(path)) for path in found]  # type: ignore[attr-defined]
        else:
            del self.fields["found"]

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data.get("found") or self.cleaned_data.get("file")):
            raise forms.ValidationError(_("Choose a backup first."))
        return self.cleaned_data


class NewPasswordForm(forms.Form):
    user = forms.ModelChoiceField(
        User.objects.filter(is_active=True).order_by("-is_superuser", "username"),
        label=_("Your user name"),
        empty_label=None,
    )
    password = forms.CharField(
        label=_("New password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SecondFolderForm(forms.Form):
    folder = forms.CharField(label=_("Another folder"), required=False, max_length=500)
