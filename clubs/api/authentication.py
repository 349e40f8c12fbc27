from django.db.models import CharField
from django.utils.translation import gettext as _
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from clubs.models import ApiToken, User
from clubs.models.accounts import digest_of
from web.prepared import Prepared

TOKEN = Prepared(
    lambda digest: ApiToken.objects.select_related("user").filter(digest=digest, user__is_active=True), CharField
)


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = TOKEN.first(digest_of(key))
        if token is None:
            raise AuthenticationFailed(_("This token is not known, or has been revoked."))
        return token.user, token


class Scheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "clubs.api.authentication.TokenAuthentication"
    priority = 1
