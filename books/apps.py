from django.apps import AppConfig


class BooksConfig(AppConfig):
    name = "books"

    def ready(self) -> None:
        from django.utils.translation import gettext_lazy as _

        from books import panels
        from books.queries.club_book import ClubBook
        from books.services import storing, turning, undoing
        from clubs import audit
        from clubs.panels import DIRECTOR_HOME
        from jobs import kinds
        from tournaments.files.night_store import IMPORT_PAGE, REGISTERED, NightStore

        audit.register({turning.TURNED: _("Imported tournaments were turned into club nights: %(count)d.")})
        kinds.register(turning.TURN, turning.run_turning)
        REGISTERED.append(
            NightStore(
                recognise=ClubBook,
                store=storing.store_nights,
                hand_over=storing.rate_new_nights,
                nights_of=undoing.nights_of,
                count_games=undoing.count_games,
                going=undoing.rows_going,
                begin_undoing=undoing.begin_undoing,
                sweep=undoing.sweep_nights,
            )
        )
        DIRECTOR_HOME.add(6, panels.offer_to_turn)
        IMPORT_PAGE.add(10, panels.what_was_stored)
