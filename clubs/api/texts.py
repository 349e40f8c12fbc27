from typing import Any

from rest_framework import serializers

from clubs.privacy.masking import MASK, mask_of, share_masks
from web.texts import Use, fields_for


class MaskedSerializer(serializers.ModelSerializer[Any]):
    """Gives the free text of a club or an event without the names that members hide."""

    def to_representation(self, row: Any) -> dict[str, Any]:
        if isinstance(self.parent, serializers.ListSerializer) and MASK not in vars(row):
            share_masks(self.parent.instance or ())
        data, mask = super().to_representation(row), mask_of(row)
        return data | {name: mask(data[name]) for name in data.keys() & fields_for(row._meta.model, Use.FREE)}
