from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

REMEMBERED_SECONDS = 365 * 24 * 3600


@never_cache
def switch(request: HttpRequest, code: str) -> HttpResponse:
    """A plain link, as Django's own view would need a form and its cookie on every public page."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = HttpResponseRedirect(back if is_ours else "/")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, max_age=REMEMBERED_SECONDS, samesite="Lax")
    return response
