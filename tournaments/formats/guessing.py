"""What a table's columns mean: by its heading where that is known, and otherwise by what they hold."""

from collections import Counter
from collections.abc import Collection

from text.names import name_key
from tournaments.formats.contents import Contents, instead_of_ratings, mostly, sort_of
from tournaments.formats.cross_tables import game_blocks, grid_columns, match_columns, sides_by_table
from tournaments.formats.headings import (
    OCCASION,
    OF_THE_PAST,
    columns_in,
    meaning_of,
    names_people,
    only_describes,
    player_heading,
)
from tournaments.formats.highlight_columns import highlight_columns, highlight_meanings, without_columns
from tournaments.formats.layouts import (
    GAMES,
    MEANINGS_OF,
    NAME_PARTS,
    NOTHING,
    OF_PLAYERS,
    OF_SCORES,
    OWN_SCORES,
    PEOPLE,
    SCORES_AGAINST,
    UNUSED,
    Layout,
    Row,
)
from tournaments.formats.odd_names import look_like_names
from tournaments.formats.tables import is_aside

SAY_GAMES = {"player1", "player2", "score1", "score2", "winning score", "winner"}
SURE_SCORES = {("score", 0), ("score1", 0), ("score2", 0)}


def known_heading(top: list[Row]) -> tuple[Row, int] | None:
    """The row that names the most columns, one of them of players, and how many it names."""
    headings = [(row, len(columns)) for row in top if names_people(columns := columns_in(row[1]))]
    return max(headings, key=lambda found: found[1], default=None)


def unknown_heading(top: list[Row]) -> int:
    """The line of the first full row, if it has only words where figures or longer names follow."""
    rows = [(line, cells) for line, cells in top if sum(map(bool, cells)) > 1 and not is_aside(cells)]
    usual = Counter(sum(map(bool, cells)) for _line, cells in rows).most_common(1)
    full = [(line, cells) for line, cells in rows if sum(map(bool, cells)) + 1 >= usual[0][0]]
    if len(full) < 2 or any(sort_of([cell]) != "text" for cell in full[0][1] if cell not in ("", "#")):
        return 0
    line, cells = full[0]
    below = Contents(top, line)
    over_figures = any(cell and sort not in ("text", "empty") for cell, sort in zip(cells, below.sorts, strict=False))
    over_names = " " not in "".join(cells) and any(below.likeness_to_names(at)[1] for at in below.of_sort("text"))
    return line if over_figures or (over_names and not Contents(top).has_surnames_first) else 0


def by_heading(cells: list[str], kind: str) -> dict[int, str]:
    columns = columns_in(cells)
    found = {at: meaning for meaning, at in columns.items() if meaning in MEANINGS_OF[kind]}
    if kind == GAMES and "winner" in columns:  # It may be the first player's column too.
        found[columns["winner"]] = "winner"
    if kind == PEOPLE and "name" in columns:  # Lists may stand side by side, under the same headings.
        named = {cells[at]: meaning for at, meaning in found.items()}
        if cells.count(cells[columns["name"]]) > 1:
            found = {at: named[cell] for at, cell in enumerate(cells) if cell in named}
    if kind == PEOPLE:  # Some have only a mobile, and some only a phone at home.
        found |= {at: "phone" for at, cell in enumerate(cells) if meaning_of(cell) == ("phone", 0)}
    return found


def is_readable(kind: str, meanings: Collection[str]) -> bool:
    """With only the first player's score, the other is in the opponent's own row."""
    has_one_side = {"player1", "score1"} <= set(meanings) and ("player2" in meanings or "table" in meanings)
    return is_complete(kind, meanings) or (kind == GAMES and has_one_side)


def is_complete(kind: str, meanings: Collection[str]) -> bool:
    given = set(meanings)
    if kind != GAMES:
        return bool(given.intersection(NAME_PARTS))
    if OWN_SCORES in given:
        return list(meanings).count(OWN_SCORES) > 1
    if SCORES_AGAINST in given:
        return "player1" in given
    if not ({"player1", "winner"} & given and {"player2", "loser"} & given):
        return False
    if "both scores" in given or len({"score1", "score2", "spread"} & given) > 1:
        return True
    says_who_won = bool({"winner", "loser", "result"} & given)
    return says_who_won and len({"winning score", "losing score", "spread"} & given) > 1


def columns_of_players(cells: list[str], contents: Contents) -> tuple[list[int], bool]:
    """The columns of scores that are headed by a player's name, and whether a column of winners bears that out."""
    players = {at: name for at in contents.of_scores() if at < len(cells) and (name := player_heading(cells[at]))}
    if len(set(map(name_key, players.values()))) < max(len(players), 2):
        return [], False
    names = [[name] * len(contents.columns[at]) for at, name in players.items()]
    texts = contents.of_sort("text")
    if any(contents.names_a_side(at, names) for at in texts):
        return list(players), True
    return list(players) if len(texts) < 2 else [], False


def with_contents(found: dict[int, str], contents: Contents) -> dict[int, str]:
    """Some headings of games mean one thing or another, by what stands under them."""
    where = {meaning: at for at, meaning in found.items() if at < len(contents.sorts)}
    if "both scores" in where and contents.sorts[where["both scores"]] == "figure":
        found = {at: "score1" if meaning == "both scores" else meaning for at, meaning in found.items()}
    if "result" in where and contents.sorts[where["result"]] == "result" and not is_complete(GAMES, where):
        found[where["result"]] = "both scores"
    return found


def unknown_outcomes(found: dict[int, str], contents: Contents) -> dict[int, str]:
    """Columns with no known heading that seem to say who won. Left out unasked, they could contradict the scores."""
    sides = [
        contents.columns[at] for at, meaning in found.items() if meaning in OF_PLAYERS and at < len(contents.sorts)
    ]
    spare = [at for at in contents.of_sort("text") if at not in found]
    telling = [at for at in spare if contents.tells_results(at) or contents.names_a_side(at, sides)]
    return {at: UNUSED if at != telling[0] or "result" in found.values() else "result" for at in telling}


def not_understood(found: dict[int, str], cells: list[str], contents: Contents) -> list[int]:
    """The unused columns, but for those whose heading is known, or only describes a row."""
    headings = (cells + [""] * len(contents.sorts))[: len(contents.sorts)]
    return [at for at, cell in enumerate(headings) if at not in found and not only_describes(cell)]


def further_results(found: dict[int, str], cells: list[str], contents: Contents) -> list[int]:
    """Unused columns that hold scores or the table's own players. They may be the final scores, or more games."""
    sides = [at for at, meaning in found.items() if meaning in OF_PLAYERS and at < len(contents.columns)]
    players = {name_key(cell) for at in sides for cell in contents.columns[at] if cell}
    scores = {*contents.of_sort("result"), *filter(contents.holds_usual_scores, contents.of_scores())}
    named = {at for at, column in enumerate(contents.columns) if mostly(column, lambda cell: name_key(cell) in players)}
    spare = [at for at, cell in enumerate(cells) if at not in found and meaning_of(cell) in SURE_SCORES]
    return [at for at in (*not_understood(found, cells, contents), *spare) if at in scores | named]


def further_details(found: dict[int, str], cells: list[str], contents: Contents) -> list[int]:
    """Unused columns that hold addresses, or what the list otherwise lacks: ratings or the rest of each name."""
    meanings = set(found.values())
    lacking = set(contents.of_sort("email"))  # A second address may be the newer.
    if "rating" not in meanings:
        lacking |= {at for at in contents.of_sort("figure") if not instead_of_ratings(contents.columns[at])}
    names = [at for at, meaning in found.items() if meaning in NAME_PARTS and at < len(contents.columns)]
    if len(names) == 1 and not contents.likeness_to_names(names[0])[1]:
        beside = [at for at in contents.of_sort("text") if abs(at - names[0]) == 1]
        lacking |= {at for at in beside if contents.likeness_to_names(at)[0]}
    return [at for at in not_understood(found, cells, contents) if at in lacking]


def asked(columns: Collection[int]) -> list[str]:
    return [f"column{at + 1}" for at in sorted(columns)]


def with_further_blocks(found: dict[int, str], cells: list[str]) -> dict[int, str]:
    """Where the headings of the players and scores come again further right, so do their meanings."""
    needed = [at for at, meaning in found.items() if meaning in (*OF_PLAYERS, *OF_SCORES)]
    every = dict(found)
    for shift in range(1, len(cells)):
        again = {at + shift: meaning for at, meaning in found.items() if cells[at + shift :][:1] == [cells[at]]}
        if needed and all(at + shift in again and at + shift not in every for at in needed):
            every = again | every
    return every


def guess_games(cells: list[str], contents: Contents) -> tuple[dict[int, str], list[str]]:
    found = with_contents(by_heading(cells, GAMES), contents)
    for at, cell in enumerate(cells[: len(contents.columns)]):  # "Points 1", beside the scores, is 1 for a win.
        is_spare = at not in found and "result" not in found.values() and meaning_of(cell) == ("score1", 1)
        if is_spare and set(contents.columns[at]) <= {"", "0", "0.5", "½", "1"}:
            found[at] = "result"
    if "date" not in found.values():  # Such as "Night" or "Week", over dates.
        days = [at for at in contents.of_sort("date") if at < len(cells) and OCCASION.fullmatch(cells[at])]
        found |= dict.fromkeys(days[:1], "date")
    where = {meaning: at for at, meaning in found.items()}
    own, is_borne_out = ([], False) if "player2" in where else columns_of_players(cells, contents)
    if own:
        return found | dict.fromkeys(own, OWN_SCORES), [] if is_borne_out else asked(own)
    if match := match_columns(cells, contents):
        return {at: meaning for at, meaning in found.items() if meaning not in OF_SCORES} | match, asked(match)
    if is_complete(GAMES, found.values()) and (blocks := with_further_blocks(found, cells)) != found:
        return blocks, []
    doubtful = unknown_outcomes(found, contents) if "player2" in where else {}
    opponents = [at for at in contents.of_sort("text") if at < len(cells) and meaning_of(cells[at]) == ("player2", 0)]
    doubtful |= {at: UNUSED for at in opponents if at not in found}  # Left out unasked, it would take its games along.
    if is_complete(GAMES, found.values()) and "player3" not in where:
        doubtful = dict.fromkeys(further_results(found, cells, contents), UNUSED) | doubtful
    is_one_sided = is_readable(GAMES, found.values()) and set(contents.of_scores()) <= found.keys()
    if is_one_sided or is_complete(GAMES, (found | doubtful).values()):
        return found | doubtful, asked(doubtful)
    if {"player1", "player2", "winning score", "losing score"} <= where.keys():  # Nothing says who won.
        return found | {where["player1"]: "winner"}, asked([where["player1"], where["player2"]])
    taken = {*where, *(["player1"] if "winner" in where and len(contents.of_sort("text")) < 3 else [])}
    unknown = [at for at, sort in enumerate(contents.sorts) if sort not in ("empty", "email") and at not in found]
    found = {at: meaning for at, meaning in contents.as_games().items() if meaning not in taken} | found
    return found | unknown_outcomes(found, contents), asked(unknown)


def by_player_rows(top: list[Row], heading: int, contents: Contents) -> dict[int, str]:
    """The meanings of a table that has a row for each player, or for each side of a game. It is empty for any other."""
    cells = dict(top).get(heading, [])
    found = grid_columns(top, heading) or with_contents(game_blocks(cells), contents) or sides_by_table(cells, contents)
    when = {at: meaning for at, meaning in by_heading(cells, GAMES).items() if meaning in ("date", "event", "division")}
    return when | found if is_readable(GAMES, found.values()) else {}


def rival_ratings(cells: list[str], found: dict[int, str]) -> list[int]:
    """Columns with an equal claim to be the rating, such as "Old rating" and "New rating", or a past one alone."""
    claims = {
        at: meaning[1] for at, cell in enumerate(cells) if (meaning := meaning_of(cell)) and meaning[0] == "rating"
    }
    surest = [at for at, doubt in claims.items() if not doubt] or list(claims)
    return [] if all(at in found and claims[at] != OF_THE_PAST for at in surest) else surest


def guess_people(cells: list[str], contents: Contents) -> tuple[dict[int, str], list[str]]:
    found = by_heading(cells, PEOPLE)
    if is_complete(PEOPLE, found.values()):
        ranks = [at for at in contents.of_sort("small") if found.get(at) == "rating"]
        rivals = rival_ratings(cells, found)
        scores = [at for at in (*contents.of_scores(), *contents.of_sort("result") * 2) if at not in found]
        is_by_game = bool(scores and {"date", "round"} & columns_in(cells).keys())
        may_be_games = (len(scores) > 1 or is_by_game) and not {"rating", "email"} & set(found.values())
        doubtful = {*ranks, *rivals, *([] if may_be_games else further_details(found, cells, contents))}
        return found | dict.fromkeys(ranks, UNUSED), ["kind"] * may_be_games + asked(doubtful)
    guessed = contents.as_people(has_heading=bool(cells))
    unknown = [at for at, sort in enumerate(contents.sorts) if sort not in ("empty", "email") and at not in found]
    found = {at: meaning for at, meaning in guessed.items() if meaning not in found.values()} | found
    figures = contents.of_sort("figure", "result")
    is_plain = len(contents.of_sort("text")) == 1 and [found.get(at) for at in figures] in ([], ["rating"])
    return found, [] if is_plain and not cells else asked(unknown)


def lists_people(layout: Layout, top: list[Row]) -> bool:
    columns = Contents(top, layout.heading).columns
    parts = [column for column, meaning in zip(columns, layout.meanings, strict=False) if meaning in NAME_PARTS]
    return look_like_names([cell for column in parts for cell in column if cell])


def guess(top: list[Row], heading: int | None = None, kind: str = "") -> tuple[Layout, list[str]]:
    """The likeliest layout, with the heading and kind that the director gave, and the questions that it leaves."""
    layout, doubts = guess_but_for_highlights(top, heading, kind)
    if columns := highlight_columns(top, layout.heading):
        games, its_doubts = guess_but_for_highlights(
            without_columns(top, columns, layout.heading), layout.heading, kind
        )
        if games.kind == GAMES:
            found = dict(enumerate(games.meanings)) | highlight_meanings(columns, games.meanings, top, layout.heading)
            return games._replace(meanings=[found.get(at, UNUSED) for at in range(len(layout.meanings))]), its_doubts
    return layout, doubts


def guess_but_for_highlights(top: list[Row], heading: int | None, kind: str) -> tuple[Layout, list[str]]:
    known = known_heading(top)
    if known and sum(map(bool, known[0][1])) == 1 and len(Contents(top, known[0][0]).columns) > 1:
        known = None  # A title, such as "Players".
    if heading is None:
        heading = known[0][0] if known else unknown_heading(top)
    cells, contents = dict(top).get(heading, []), Contents(top, heading)
    if kind in ("", GAMES) and (found := by_player_rows(top, heading, contents)):
        return Layout(GAMES, heading, [found.get(at, UNUSED) for at in range(len(contents.sorts))]), []
    named = columns_in(cells)
    says_games = bool(SAY_GAMES & named.keys()) and ("name" not in named or "player2" in named)
    by_player = not names_people(named) and columns_of_players(cells, contents)[0]
    seems_games = contents.look_like_games(surely=names_people(named)) or bool(by_player)
    chosen = kind or (GAMES if says_games or seems_games else PEOPLE)
    found, doubts = guess_games(cells, contents) if chosen == GAMES else guess_people(cells, contents)
    is_headed = is_complete(chosen, by_heading(cells, chosen).values())
    if doubts and not (says_games or is_headed):
        doubts = ["kind", "heading", *doubts]
    layout = Layout(chosen, heading, [found.get(at, UNUSED) for at in range(len(contents.sorts))])
    if not kind and chosen == PEOPLE and not is_headed and not lists_people(layout, top):
        return layout._replace(kind=NOTHING), ["kind"]
    return layout, doubts


def guess_typed(top: list[Row], layout: Layout) -> tuple[Layout, list[str]]:
    """Of a typed list, whose `layout` has the kind that the director gave, if any."""
    if not (layout.kind or lists_people(layout, top)):
        return layout._replace(kind=NOTHING), ["kind"]
    layout = layout._replace(kind=layout.kind or PEOPLE)
    figures = [cells[1] for line, cells in top if line > layout.heading and len(cells) > 1 and not is_aside(cells)]
    heading = " ".join(dict(top).get(layout.heading, [])).lower()
    if "rating" not in heading and (meaning := instead_of_ratings(figures)):
        return layout._replace(meanings=[layout.meanings[0], meaning, *layout.meanings[2:]]), ["column2"]
    return layout, []
