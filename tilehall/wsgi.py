import os

from django.core.wsgi import get_wsgi_application

from tilehall.versions import RememberedVersions

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tilehall.settings")

application = RememberedVersions(get_wsgi_application())
