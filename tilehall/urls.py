from importlib import import_module

from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from clubs.site import DirectorSite
from tilehall import languages, views
from tilehall.help import views as help_views
from tilehall.laptop import passwords, phones, welcome
from tilehall.records import records_site

APPS = ["venue", "series", "books", "nights", "tournaments", "ratings", "games", "clubs"]

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    # The split view serves its script apart, as the content security policy needs.
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    *(path("", include(f"{app}.api.urls")) for app in APPS),
]
director_pages = [page for app in ["tilehall", *APPS] for page in import_module(f"{app}.admin_urls").urlpatterns]

urlpatterns = [
    path("", views.home, name="home"),
    path("language/<slug:code>/", languages.switch, name="language"),
    path("healthz", views.health, name="health"),
    path("livez", views.alive, name="alive"),
    path("welcome/<str:key>/", welcome.welcome, name="welcome"),
    path("restore/<str:key>/", welcome.restore, name="restore"),
    path("opened/<str:key>/", passwords.opened, name="opened"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("hello/", phones.phone_test, name="phone-test"),
    path("help/", help_views.contents, name="help"),
    path("help/<slug:topic>/", help_views.page, name="help-page"),
    path("help/images/<slug:name>.png", help_views.picture, name="help-picture"),
    path("admin/site/records/", records_site().urls),
    path("admin/", DirectorSite(director_pages).urls),
    path("api/v1/", include((api, "api"))),
    *(path("", include(f"{app}.urls")) for app in APPS if app != "books"),  # It has no public pages.
]

handler400 = "tilehall.views.bad_request"
handler404 = "tilehall.views.not_found"
handler500 = "tilehall.views.fault"
