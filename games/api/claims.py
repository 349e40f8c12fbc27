from typing import Any

from rest_framework import serializers

from games.services.claims import ClaimState


class ClaimStateSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField([state.value for state in ClaimState])
