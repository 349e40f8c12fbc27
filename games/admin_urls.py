from django.urls import path

from games.admin import attaching, games, imports, rules

urlpatterns = [
    path("clubs/<slug:slug>/games/new/", games.new_game, name="new-game"),
    path("clubs/<slug:slug>/games/other/", games.other_edition, name="other-edition"),
    path("games/<int:game_id>/", games.sheet, name="game"),
    path("games/<int:game_id>/paper/", games.paper, name="paper"),
    path("games/<int:game_id>/review/", games.review, name="review-game"),
    path("games/<int:game_id>/delete/", games.delete, name="delete-game"),
    path("games/<int:game_id>/attach/", attaching.attach, name="attach-game"),
    path("clubs/<slug:slug>/games/import/", imports.upload, name="import-games"),
    path("clubs/<slug:slug>/games/import/<int:import_id>/", imports.progress, name="game-import"),
    path("clubs/<slug:slug>/rules/", rules.rules_and_words, name="rule-sets"),
    path("clubs/<slug:slug>/words/wordnik/", rules.fetch_words, name="fetch-words"),
    path("clubs/<slug:slug>/words/<int:list_id>/", rules.change_list, name="word-list"),
    path("clubs/<slug:slug>/rules/copy/<slug:preset>/", rules.copy_rules, name="copy-rules"),
    path("clubs/<slug:slug>/rules/<int:rule_set_id>/", rules.change_rules, name="rule-set"),
]
