import os

from django.core.wsgi import get_wsgi_application

from tilehall.remembering import Remembering

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tilehall.settings")

application = Remembering(get_wsgi_application())
