import os
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from tilehall.serving.page_cache import PageCache
from tilehall.serving.proxies import BehindProxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tilehall.settings")

application: WSGIApplication = PageCache(get_wsgi_application())
if settings.TRUSTED_PROXIES:
    application = BehindProxies(application, settings.TRUSTED_PROXIES)
