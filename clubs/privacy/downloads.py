import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse

from web.downloads import download


def data_download(data: dict[str, Any]) -> HttpResponse:
    """What a club holds about a person, as a file."""
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return download(f"{data['name']}.json", "application/json", text.encode())
