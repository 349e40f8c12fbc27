import hashlib

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from web.texts import code, personal


def digest_of(key: str) -> str:
    """Keys are long and random, so a plain hash is enough to keep them out of a stolen database."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class User(AbstractUser):
    """A director or desk helper. Players have no account. A superuser is the site's owner."""


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = personal(models.CharField(max_length=200))
    digest = code(models.CharField(max_length=64, unique=True))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """A link that works once: it signs its user in or, with none, founds the site's first club."""

    digest = code(models.CharField(max_length=64, unique=True))
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class LinkKey(models.Model):
    """The one key that signs phones' links. It is in the database so that printed links survive a restore."""

    key = code(models.CharField(max_length=100))
