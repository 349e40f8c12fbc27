"""Where the site's mail account comes from: EMAIL_URL or, on a laptop, what its owner typed."""

from pathlib import Path
from urllib.parse import quote

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from clubs.mail.account import read_account
from clubs.mail.connection import connected
from clubs.mail.setbacks import setback_of
from web.refusals import BadInput

MOVED = _("This club has moved to another laptop, so this one sends no letters.")


def account_file() -> Path:
    """It holds a password, so it stays out of the database, and so out of backups."""
    return Path(settings.DATA_FOLDER) / "mail-account"


def mail_url() -> str:
    return str(settings.EMAIL_URL or (account_file().read_text() if account_file().exists() else ""))


def has_mail() -> bool:
    return bool(mail_url())


def moved_file() -> Path:
    """It stays out of the database, so that the backup does not take it to the new laptop."""
    return Path(settings.DATA_FOLDER) / "moved"


def has_moved() -> bool:
    """Whether the site went to another laptop, which has the same letters to send."""
    return moved_file().exists()


def save_account(*, address: str, password: str, host: str, port: int, user: str = "") -> None:
    """It is saved only once the server has accepted the login, which is always encrypted."""
    login = f"{quote(user or address, safe='')}:{quote(password, safe='')}"
    url = f"smtp+tls://{login}@{host}:{port}?from={quote(address)}"
    try:
        with connected(read_account(url)):
            pass
    except OSError as fault:
        setback = setback_of(fault)
        raise BadInput("mail_refused", f"{setback.reason.label} {setback.answer}".strip()) from None
    draft = account_file().with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(url)
    draft.replace(account_file())


def forget_account() -> None:
    account_file().unlink(missing_ok=True)
