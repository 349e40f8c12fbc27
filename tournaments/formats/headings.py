"""What a table's columns may be called, and what its subheadings say."""

import re
import unicodedata
from collections import defaultdict

from tournaments.formats.layouts import Label
from tournaments.formats.text import plain

PLAYER = "player|name|игрок|участник|oyuncu|người chơi|đấu thủ|kỳ thủ"
SCORE, POINTS = "score|счёт|skor|sayı|tỷ số|tỉ số", "points|pts|очки|puan|điểm"
ROUND = "round|rd|rnd|тур|раунд|tur|raunt|vòng|vòng đấu|ván"
DIVISION = "division|section|дивизион|группа|kategori|bölüm|bảng"
RATING = "rating|ratings|rtg|elo|рейтинг|reyting"
# Of the lists for one column, an earlier one is the surer: a table may have both a score and the points for a win.
NAMES = {
    "name": [
        "name|names|player name|full name|your name|name surname|last name first name|surname first name|имя|фио"
        "|фамилия имя|фамилия и имя|фамилия имя отчество|имя фамилия|имя и фамилия|ad|adı|isim|ad soyad|adı soyadı"
        "|adı ve soyadı|isim soyisim|tên|họ tên|họ và tên",
        f"{PLAYER}|players|entrant|participant|username|игроки|oyuncular|katılımcı",
        "member",
    ],
    "given": ["first name|given name|forename", "first"],
    "surname": ["last name|last|surname|family name|фамилия|soyad|soyadı|soyisim"],
    "leading surname": ["họ|họ đệm|họ lót|họ và tên đệm|họ và đệm|họ và chữ lót"],
    "rating": [f"{RATING}|current rating|derece|hệ số|xếp hạng|điểm xếp hạng"],
    "email": ["email|e-mail address|почта|эл. почта|e-posta|thư điện tử"],
    "team": ["team|team name|команда|takım|đội"],
    "category": ["category|class|age group|категория|разряд|sınıf|hạng mục|nhóm tuổi"],
    "phone": ["phone|telephone|mobile|tel|телефон|telefon|điện thoại|số điện thoại"],
    "federation_numbers": [
        "federation numbers|federation number|membership number|membership no|membership id|member number|member no"
        "|mem no|member id|naspa id|naspa number|absp number|absp no|wespa id|номера в федерациях|членский номер"
        "|номер билета|federasyon numaraları|üye no|üyelik numarası|lisans no|số hiệu liên đoàn|mã hội viên"
    ],
    "access_needs": ["access needs|особые потребности|erişim ihtiyaçları|nhu cầu hỗ trợ"],
    "fixed_table": ["fixed table|постоянный стол|sabit masa|bàn cố định"],
    "country": ["country|nationality|страна|ülke|quốc gia"],
    "birth_year": ["birth year|year of birth|год рождения|doğum yılı|năm sinh"],
    "joined_on": ["joined on|joined|date joined|join date|member since|дата вступления|katılma tarihi|ngày gia nhập"],
    "left_on": ["left on|left|date left|дата выхода|ayrılma tarihi|ngày rời"],
    "paid_until": ["paid until|оплачено до|ödenen son tarih|đã đóng đến"],
    "expiry": ["expiry|expires|expiration"],
    "date": ["date|played on|дата|tarih|ngày"],
    "event": [
        "event|tournament|турнир|событие|turnuva|etkinlik|giải|giải đấu|sự kiện|event name|tournament name",
        "tourney|tourney id",
    ],
    "division": [f"{DIVISION}|div|group|grup|hạng"],
    "round": [ROUND],
    "score": [SCORE, POINTS],
    "winner": ["winner|won by|who won|victor|winner name|winners name|winning player|победитель|kazanan|người thắng"],
    "player2": [
        "opponent|opponent name|opponents name|opp|opp name|second|away|away player|away team|visitor"
        "|соперник|гости|rakip|đối thủ"
    ],
    "player1": ["home|home player|home team|хозяева"],
    "loser": ["loser|loser name|losers name|losing player|проигравший|kaybeden|người thua"],
    "result": [
        "result|outcome|w/l|w/l/d|w/l/t|w/d/l|win/loss|won/lost|win|won|p1 won|p1 win|p1 result|player 1 won"
        "|player 1 win|player 1 wins|player 1 result|home win|результат|исход|sonuç|kết quả"
    ],
    "spread": ["spread|margin|diff|difference|winning margin|point spread|разница|fark|averaj|hiệu số"],
    "starter": ["starter|started|starts|went first|goes first|who started|who went first|first move|первый ход"],
    "year": ["year|год|yıl|năm"],
    "winning score": [
        "winners score|winner score|winning score|win score|счёт победителя|очки победителя|kazananın puanı",
        "winner points|winners points|winner pts|winning points",
    ],
    "losing score": [
        "losers score|loser score|losing score|lose score|счёт проигравшего|очки проигравшего|kaybedenin puanı",
        "loser points|losers points|loser pts|losing points",
    ],
    "score1": ["player score|own score|my score|scored|home score|for|score for|points for", "home points|home pts"],
    "score2": [
        "opponents score|opponent score|opp score|against|agst|conceded|score against|points against|away score"
        "|счёт соперника|очки соперника|rakibin puanı|rakip puanı|rakibin skoru|điểm đối thủ|điểm của đối thủ",
        "their score|opponent points|away points|away pts",
    ],
}
MEANINGS: dict[str, tuple[str, int]] = {}  # The column, and how doubtful that is.
for column, lists in NAMES.items():
    for doubt, words in enumerate(lists):
        for word in words.split("|"):
            MEANINGS.setdefault(plain(word), (column, doubt))
for side, marks in (("1", "1aа"), ("2", "2bб")):
    for column, words, doubt in (("player", PLAYER, 0), ("score", SCORE, 0), ("score", POINTS, 1)):
        for word in map(plain, words.split("|")):
            for spelling in (side + word, *(word + mark for mark in marks)):
                MEANINGS.setdefault(spelling, (column + side, doubt))
    MEANINGS |= {f"p{side}": (f"player{side}", 0), f"s{side}": (f"score{side}", 0)}
    MEANINGS |= {f"{start}{side}score": (f"score{side}", 0) for start in ("p", "player")}
    MEANINGS |= {f"{start}{marks[1]}score": (f"score{side}", 0) for start in ("", "player")}
    MEANINGS[f"player{side}name"] = (f"player{side}", 0)
MEANINGS |= dict.fromkeys(("p3", "player3", "playerc", "игрок3", "oyuncu3"), ("player3", 0))
NUMBERING = re.compile(r"[#№]|\b(?:no|nr|number|id)\b", re.IGNORECASE)
SOME_RATING = re.compile(rf"(?:\w+ ){{1,2}}(?:{RATING})|(?:{RATING}) (?!change|diff|gain)\w+", re.IGNORECASE)
PAST = re.compile(r"\b(?:peak|highest|best|max|lowest|old|prev(?:ious)?|former)\b", re.IGNORECASE)
OF_THE_PAST = 2  # The doubt of a rating that is not the present one.
ROUND_LABEL = re.compile(rf"(?:{ROUND}|r)\W*(\d\d?):?|(\d\d?)(?:\W*\w{{0,2}})? (?:{ROUND}):?", re.IGNORECASE)
DIVISION_LABEL = re.compile(
    rf"(?:{DIVISION}):? (\d\d?|[^\W\d]\w*):?|(?:div\.?|group|grup) (\w):?|(\w+) division:?", re.IGNORECASE
)
OCCASION = re.compile(
    r"(?:club |game |match |date of )?(?:night|evening|session|meeting|week|day|when|date|played)"
    r"(?: (?:of|played|ending|beginning|commencing))?|вечер|день|число|когда|akşam|gün|buổi",
    re.IGNORECASE,
)
STAGE_LABEL = re.compile(
    r"((?:semi|quarter)?[- ]?finals?|(?:third|3rd) place|play-?offs?|(?:полу|четверть)?финал|(?:yarı|çeyrek) final"
    r"|(?:chung|bán|tứ) kết):?",
    re.IGNORECASE,
)
TOTALS = re.compile(
    r"(?:grand |sub-?|running )?(?:totals?|averages?|avg)(?: \w+){0,2}|sum|mean|count|highest|lowest"
    r"|(?:entry )?fees|(?:\w+ )?prizes?(?: fund| pool)?"
    r"|итого|всего|среднее|toplam|ortalama|tổng|tổng cộng",
    re.IGNORECASE,
)
# Headings of columns that Tilehall has no use for, and that change no result and no membership.
DESCRIBES = re.compile(
    r"\b(?:table|board|venue|location|room|lexicon|dictionary|word|words|bingos?|bonus(?:es)?|blanks?|rank|position|seed"
    r"|address|street|town|city|county|state|province|post ?code|zip|club|school|gender|sex|title|role|office|age"
    r"|diet\w*|meal|lunch|newsletter|consent|paid|fees?|subs|amount|timestamp|games|wins|стол|город|клуб|masa|şehir"
    r"|kulüp|bàn|бинго|слово|kelime)\b",
    re.IGNORECASE,
)
Found = dict[str, list[tuple[int, int]]]  # By column, the doubt and position of each candidate, the surest first.


def meaning_of(cell: str) -> tuple[str, int] | None:
    cell = re.sub(r"\([^\d()]*\)", "", cell[:60]).strip()
    if cell in ("+/-", "+/−", "±"):
        return "spread", 0
    if NUMBERING.search(cell):  # "Round #" is the round, but "Player #" is no name.
        if MEANINGS.get(plain(cell.replace("#", "no")), ("",))[0] in ("federation_numbers", "event"):
            return MEANINGS[plain(cell.replace("#", "no"))]
        meaning = MEANINGS.get(plain(NUMBERING.sub("", cell)))
        return meaning if meaning and (meaning[0] in ("round", "phone") or re.search(r"[#№] ?[12]$", cell)) else None
    if plain(cell) not in MEANINGS and SOME_RATING.fullmatch(cell):
        return "rating", OF_THE_PAST if PAST.search(cell) else 1
    return MEANINGS.get(plain(cell))


def only_describes(heading: str) -> bool:
    """Whether a column that is not used can be left out unasked. One whose meaning is known has its own questions."""
    return bool(meaning_of(heading) or DESCRIBES.search(heading[:60]))


def columns_in(cells: list[str]) -> dict[str, int]:
    """The position of each column that is known."""
    found: Found = defaultdict(list)
    for position, cell in enumerate(cells):
        if meaning := meaning_of(cell):
            found[meaning[0]].append((meaning[1], position))
    found = {column: sorted(candidates) for column, candidates in found.items()}
    columns = {column: candidates[0][1] for column, candidates in found.items()}
    namesakes = [at for _doubt, at in found.get("name", ()) if plain(cells[at]) == plain(cells[columns["name"]])]
    if len(namesakes) > 1 and "score" in columns:
        columns.setdefault("player2", namesakes[1])
    if not {"player2", "loser"} & columns.keys():
        return columns
    return with_scores(with_sides(columns), found.get("score", []))


def with_sides(columns: dict[str, int]) -> dict[str, int]:
    """Find the two players' columns. Where they are the winner's and the loser's, so are the two scores."""
    if "player2" not in columns:
        columns["player2"] = columns.pop("loser")
        loose = ("winner", "name", "given")
    else:
        loose = ("name", "given", "winner")
    if "player1" not in columns and (first := next((column for column in loose if column in columns), None)):
        columns["player1"] = columns[first]
    elif "given" in columns and "starter" not in columns:  # Beside two players, "First" is who went first.
        columns["starter"] = columns["given"]
    if "winner" in columns and columns["winner"] == columns.get("player1"):
        for score, meaning in (("score1", "winning score"), ("score2", "losing score")):
            if meaning in columns:
                columns.setdefault(score, columns.pop(meaning))
    elif "winning score" in columns and "losing score" not in columns and "score1" not in columns:
        columns |= {"losing score": columns.pop("score2")} if "score2" in columns else {}
    return columns


def with_scores(columns: dict[str, int], bare: list[tuple[int, int]]) -> dict[str, int]:
    """Columns that are called just "Score" go to the players in the order of the players' own columns."""
    sides = sorted("12", key=lambda side: columns.get(f"player{side}", -1))
    wanted = [f"score{side}" for side in sides if f"score{side}" not in columns]
    if len(wanted) == 2 and len(bare) == 1:
        return columns | {"both scores": bare[0][1]}
    points = [row for row in bare if row[0]]
    chosen = points if len(bare) - len(points) < len(wanted) <= len(points) else bare
    return columns | dict(zip(wanted, sorted(at for _doubt, at in chosen[: len(wanted)]), strict=False))


def player_heading(cell: str) -> str:
    """Whose scores stand under "Ada" or "Ada's score". It is empty for a heading that means something else."""
    if meaning_of(cell) or TOTALS.fullmatch(cell):
        return ""
    return re.sub(rf"(?:['’]s)? (?:{SCORE}|{POINTS})s?$", "", cell[:250], flags=re.IGNORECASE)


def names_people(columns: dict[str, int]) -> bool:
    return bool({"name", "surname"} & columns.keys()) or ("player1" in columns and len(columns) > 1)


def label_in(cells: list[str]) -> Label:
    """What a subheading such as "Round 2" says of the rows below it. It is empty for any other row."""
    filled = [cell for cell in cells if cell]
    labels = (("round", ROUND_LABEL), ("round", STAGE_LABEL), ("division", DIVISION_LABEL))
    for column, pattern in labels if len(filled) == 1 else ():
        if found := pattern.fullmatch(unicodedata.normalize("NFC", filled[0][:60])):
            return {column: next(filter(None, found.groups()))}
    return {}
