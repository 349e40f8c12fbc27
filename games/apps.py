from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import holdings, panels, sentences  # noqa: F401
        from games.services import imports, words
        from jobs import kinds

        kinds.register(imports.READ, imports.read_files)
        kinds.register(imports.STORE, imports.store_files)
        kinds.register(words.FETCH, words.run_fetch)
        from games.services import results  # noqa: F401
