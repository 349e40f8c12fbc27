"""Reading a great many rows cheaply: a Python object for each value would cost more than rating the games."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Aggregate, F, Func, QuerySet, TextField
from numpy.typing import NDArray

Numbers = NDArray[np.int64]


def hex_of(column: str) -> Func:
    """A player's id as ratings key it, without making a UUID."""
    template = "replace(%(expressions)s::text, '-', '')" if connection.vendor == "postgresql" else "%(expressions)s"
    return Func(F(column), template=template, output_field=TextField())


def numbers_by(rows: QuerySet[Any], group: Sequence[str], key: str, *columns: tuple[Any, int]) -> dict[Any, Numbers]:
    """For each group, a table in no order: the id named by `key`, then each column.

    A column is an expression that is never null or negative, and the bits that it fits in. The database packs each
    row into one number, and sends each table as one text.
    """
    packed: Any = F(key)
    for column, bits in columns:
        packed = packed * (1 << bits) + column
    is_postgres = connection.vendor == "postgresql"
    template = "string_agg((%(expressions)s)::text, ' ')" if is_postgres else "group_concat(%(expressions)s, ' ')"
    joined = Aggregate(packed, template=template, output_field=TextField())
    texts = {row[:-1]: row[-1] for row in rows.order_by().values_list(*group).annotate(text=joined)}
    widths = [bits for _column, bits in columns]
    shifts = np.array([sum(widths[start:]) for start in range(len(widths) + 1)])
    masks = np.array([-1, *((1 << bits) - 1 for bits in widths)])
    return {each: np.fromstring(text, np.int64, sep=" ")[:, None] >> shifts & masks for each, text in texts.items()}
