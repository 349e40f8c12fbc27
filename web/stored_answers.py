"""An answer as bytes that only its sender can open, because it may hold a name, a new token or a session."""

import hashlib
import json
import zlib

from django.http import HttpResponse, HttpResponseRedirect
from nacl.secret import SecretBox


def box_for(secret: bytes) -> SecretBox:
    """The secret is never stored. Its plain SHA-256 is, so the key is another digest."""
    return SecretBox(hashlib.blake2b(secret, digest_size=SecretBox.KEY_SIZE).digest())


def seal(response: HttpResponse, secret: bytes) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    head = json.dumps([response.status_code, dict(response.headers), cookies])
    return bytes(box_for(secret).encrypt(zlib.compress(head.encode() + b"\n" + response.content)))


def unseal(stored: bytes, secret: bytes) -> HttpResponse:
    head, _newline, content = zlib.decompress(box_for(secret).decrypt(stored)).partition(b"\n")
    status, headers, cookies = json.loads(head)
    if status == HttpResponseRedirect.status_code:
        response: HttpResponse = HttpResponseRedirect(headers["Location"], headers=headers)
    else:
        response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
