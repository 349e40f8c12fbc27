import io
import time

from tilehall.versions import RememberedVersions


def test_a_version_is_asked_of_the_site_once_a_second(monkeypatch):
    asked = []

    def site(environ, start_response):
        asked.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return io.BytesIO(str(len(asked)).encode())

    def poll_at(seconds):
        monkeypatch.setattr(time, "monotonic", lambda: seconds)
        return b"".join(wrapped({"PATH_INFO": "/version/x/", "REQUEST_METHOD": "GET"}, lambda *started: None))

    wrapped = RememberedVersions(site)
    assert [poll_at(5.0), poll_at(5.9), poll_at(6.1)] == [b"1", b"1", b"2"]
