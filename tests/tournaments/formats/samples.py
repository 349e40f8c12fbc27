"""Small files of invented players."""

import io
import zipfile
from datetime import date

from openpyxl import Workbook

from text.names import speaking_order
from tournaments.formats.events import standings
from tournaments.formats.uploads import read_upload

DAY, TODAY = date(2026, 3, 14), date(2026, 9, 1)
T = """Quill, Ada 1712 2 0 3; 412 50 388; board 1 0 1; class A; p12 1 0 2; password hush
Marrow, Ben 1540 1 3 0; 377 402 -50; board 1 1 0; off -50; p12 2 1 0
Tansy, Cleo 0 0 2 1; 50 402 455; board 0 1 1; p12 0 2 1
"""
CONFIG = "division A a.t\nconfig event_name = 'Lantern Open'\nconfig max_rounds = 3\nconfig spread_cap = [200, 60]\n"
ARCHIVE = f"{CONFIG}#begin_file name=a.t\n{T}#end_file name=a.t\n"
TOU = """*M14.03.2026 Lantern Open
*A
                                      0
Ada Quill            2412  +2 2001  +1  388   3
Ben Marrow            377   1 1402  +3 0000   2
Cleo Tansy           2001  +3 1402   2 2455  +1
*** END OF FILE ***
"""
JS = (
    'newt={"config":{"max_rounds":3,"x":undefined},"divisions":[{"name":1,"players":[undefined,'
    '{"name":"Quill, Ada","rating":1712,"pairings":[2],"scores":[412],"etc":{"p12":[1],"off":undefined}},'
    '{"name":"Marrow, Ben","rating":0,"pairings":[1],"scores":[377],"etc":{}}]}]};'
)
CSV = """date,event,division,round,player1,score1,player2,score2
2026-03-14,Lantern Open,A,1,Ada Quill,412,Ben Marrow,377
2026-03-14,Lantern Open,A,1,Cleo Tansy,50,Bye,0
2026-03-14,Lantern Open,A,2,Ben Marrow,402,Cleo Tansy,402
2026-03-14,Lantern Open,A,2,Ada Quill,50,Bye,0
2026-03-14,Lantern Open,A,3,Cleo Tansy,455,Ada Quill,388
2026-03-14,Lantern Open,A,3,Bye,50,Ben Marrow,0
"""
WESPA = "NICKstateNAME                   example.tou 20260314\nAQUI GBR Ada Quill             212 1712 20260314\n"
NASPA = "QUILL ADA\t1712\t1\t2027-01-01\t212\nWREN DEE\t900\t2\texpired\t20\n"
STANDINGS = [("Cleo Tansy", 2.5, 117), ("Ada Quill", 2, 18), ("Ben Marrow", 0.5, -85)]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(rows):
    """Of some rows, or of sheets by their titles."""
    book, saved = Workbook(write_only=True), io.BytesIO()
    for title, lines in rows.items() if isinstance(rows, dict) else [("Sheet", rows)]:
        sheet = book.create_sheet(title)
        for row in lines:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def read(name, data, **answers):
    return read_upload([(name, data if isinstance(data, bytes) else data.encode())], answers, today=TODAY)


def tables_of(reading):
    return [
        [(speaking_order(row.name), row.wins, row.spread) for row in standings(event, division)]
        for event in reading.events
        for division in event.divisions
    ]


def ods(rows):
    def cell(value):
        if isinstance(value, int):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'

    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"' for part in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    sheet = f'<office:spreadsheet><table:table table:name="One">{body}</table:table></office:spreadsheet>'
    sheet = f"<office:body>{sheet}</office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{sheet}</office:document-content>",
        }
    )


def played(reading):
    """Each game as its date, and its players and scores with the winner's first."""
    games = []
    for event in reading.events:
        for division in event.divisions:
            for game in sorted(division.meetings()):
                names = (division.people[game.first - 1].name, division.people[game.second - 1].name)
                sides = sorted(zip(game.scores or (0, 0), names, strict=True), key=lambda side: -side[0])
                games.append(" ".join([str(event.played_on or "-"), *(f"{name} {score}" for score, name in sides)]))
    return games
