"""An answer as bytes that only its sender can open, because it may hold a name, a new token or a session."""

import hashlib
import json
import zlib

from django.http import HttpResponse, HttpResponseRedirect


def masked(data: bytes, secret: bytes) -> bytes:
    """Masking twice gives the data back. A secret masks one answer only, and is never stored."""
    mask = hashlib.shake_256(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


def seal(response: HttpResponse, secret: bytes) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    head = json.dumps([response.status_code, dict(response.headers), cookies])
    return masked(zlib.compress(head.encode() + b"\n" + response.content), secret)


def unseal(stored: bytes, secret: bytes) -> HttpResponse:
    head, _newline, content = zlib.decompress(masked(stored, secret)).partition(b"\n")
    status, headers, cookies = json.loads(head)
    if status == HttpResponseRedirect.status_code:
        response: HttpResponse = HttpResponseRedirect(headers["Location"], headers=headers)
    else:
        response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
