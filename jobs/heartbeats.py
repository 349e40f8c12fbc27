"""Whether workers are alive. Each lane's last sign of life is in the database, so asking never waits on Redis."""

from django.utils import timezone

from jobs.models import Heartbeat, Lane


def note_alive(*lanes: str) -> None:
    beats = [Heartbeat(lane=lane, at=timezone.now()) for lane in lanes]
    Heartbeat.objects.bulk_create(beats, update_conflicts=True, unique_fields=["lane"], update_fields=["at"])


def heartbeats() -> list[Heartbeat]:
    heard = Heartbeat.objects.in_bulk()
    return [heard.get(lane) or Heartbeat(lane=lane) for lane in Lane.values]
