"""What a table's columns may be called."""

import re

from tournaments.formats.text import plain

PLAYER = "player|name|игрок|участник|oyuncu|người chơi|đấu thủ|kỳ thủ"
SCORE = "score|points|pts|счёт|очки|skor|puan|sayı|điểm"
NAMES = {
    "name": f"{PLAYER}|names|players|player name|full name|entrant|member|имя|фио|игроки|ad|adı|isim|ad soyad"
    "|adı soyadı|oyuncular|tên|họ tên|họ và tên",
    "given": "first name|first|given name|forename",
    "surname": "last name|last|surname|family name|фамилия|soyad|soyadı|họ",
    "rating": "rating|ratings|rtg|elo|current rating|рейтинг|reyting|derece|hệ số|xếp hạng|điểm xếp hạng",
    "email": "email|e-mail address|почта|эл. почта|e-posta|thư điện tử",
    "expiry": "expiry|expires|expiration",
    "date": "date|played on|дата|tarih|ngày",
    "event": "event|tournament|турнир|событие|turnuva|etkinlik|giải|giải đấu|sự kiện",
    "division": "division|div|section|group|дивизион|группа|grup|kategori|bölüm|bảng|hạng",
    "round": "round|rd|rnd|тур|раунд|tur|raunt|vòng|vòng đấu|ván",
    "score": SCORE,
    "winner": "winner|победитель|kazanan|người thắng",
    "player2": "opponent|loser|соперник|проигравший|rakip|kaybeden|đối thủ|người thua",
    "score1": "winners score|winner score|winning score|счёт победителя|очки победителя|kazananın puanı",
    "score2": "opponents score|opponent score|losers score|loser score|losing score|счёт соперника|очки соперника"
    "|rakibin puanı|rakip puanı|rakibin skoru|điểm đối thủ|điểm của đối thủ",
}
COLUMN_OF = {plain(word): column for column, words in NAMES.items() for word in words.split("|")}
for side in "12":
    for column, words in (("player", f"{PLAYER}|p"), ("score", f"{SCORE}|s")):
        for word in map(plain, words.split("|")):
            COLUMN_OF[word + side] = COLUMN_OF[side + word] = column + side
    COLUMN_OF[f"player{side}score"] = f"score{side}"
TOTALS = {
    plain(word) for word in ("total", "totals", "grand total", "sum", "итого", "всего", "toplam", "tổng", "tổng cộng")
}


def columns_in(cells: list[str]) -> dict[str, int]:
    """The position of each column that is known. Of two called "Score", the first is the first player's."""
    found: dict[str, int] = {}
    for position, cell in enumerate(cells):
        if column := COLUMN_OF.get(plain(re.sub(r"\([^\d()]*\)", "", cell[:60]))):
            if column in found:
                column = {"score": "score2", "name": "player2"}.get(column, column)
            found.setdefault(column, position)
    if "player2" in found:
        for loose, column in (("winner", "player1"), ("name", "player1"), ("score", "score1")):
            if loose in found:
                found.setdefault(column, found[loose])
    return found


def names_people(columns: dict[str, int]) -> bool:
    return bool({"name", "player1", "surname"} & columns.keys())
