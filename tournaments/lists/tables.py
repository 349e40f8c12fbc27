"""A reading's tables as they are kept and shown, and the layouts that a club has chosen before."""

from clubs.models import Club
from text.names import one_line
from tournaments.formats.events import Reading
from tournaments.formats.layouts import Layout, TableView
from tournaments.lists.kept import TableData, TableRow

MOST_TABLES_SHOWN, LONGEST_CELL = 8, 60


def remembered_by(club: Club) -> dict[str, Layout]:
    return {known.heading: Layout(known.kind, 0, known.meanings) for known in club.table_layouts.all()}


def table_data(view: TableView, reading: Reading, *, with_rows: bool = True) -> TableData:
    width = len(view.layout.meanings)
    leader = next((one for one in reading.tables if view.heading_key and one.heading_key == view.heading_key), view)
    rows: list[TableRow] = [
        {
            "line": line,
            "cells": [one_line(cell, LONGEST_CELL) for cell in (cells + [""] * width)[:width]],
            "is_left_out": line in view.left_out,
        }
        for line, cells in view.rows
        if with_rows
    ]
    return {
        "title": one_line(view.title),
        "prefix": view.prefix,
        "kind": view.layout.kind,
        "heading": view.layout.heading,
        "meanings": list(view.layout.meanings),
        "skip": view.skip,
        "rows": rows,
        "doubts": [doubt for doubt in view.doubts if view.prefix + doubt in reading.unanswered],
        "is_remembered": view.is_remembered,
        "chosen_for": view.chosen_for,
        "follows": None if leader is view else leader.prefix,
    }


def tables_data(reading: Reading) -> list[TableData]:
    """Of very many tables, only some have their rows: first those in doubt, and the last, where any problem is."""
    by_need = sorted(reading.tables, key=lambda view: not (view.doubts or view is reading.tables[-1]))
    shown = {view.prefix for view in by_need[:MOST_TABLES_SHOWN]}
    return [table_data(view, reading, with_rows=view.prefix in shown) for view in reading.tables]


def answers_of(table: TableData) -> dict[str, str]:
    """Those that would give the table the layout that it has."""
    answers = {"kind": table["kind"], "heading": str(table["heading"]), "skip": table["skip"]}
    answers |= {f"column{number}": meaning for number, meaning in enumerate(table["meanings"], 1)}
    return {table["prefix"] + question: answer for question, answer in answers.items()}
