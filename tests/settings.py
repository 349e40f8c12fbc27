import atexit
import os
import shutil
import tempfile

# Tests never touch a real site's data or queue.
os.environ["TILEHALL_DATA"] = tempfile.mkdtemp(prefix="tilehall-tests-")
atexit.register(shutil.rmtree, os.environ["TILEHALL_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TILEHALL_TEST_DATABASE_URL", "")
os.environ.pop("REDIS_URL", None)
os.environ.pop("EMAIL_URL", None)

from tilehall.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
JOB_PATIENCE_SECONDS = 0
JOB_THREADS = False  # Another thread could not see a test's transaction.
# Otherwise every test client walks all the static files.
WHITENOISE_AUTOREFRESH = True
WORDNIK_URL = ""  # No test may reach the real one.
