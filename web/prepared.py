"""Queries that Django builds and compiles once, because that takes several times as long as running them."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.http import Http404

Row = TypeVar("Row")


class Parameter(Expression):
    """Stands in a query for the value that is given at this position each time that the query is run."""

    def __init__(self, position: int, field: "Field[Any, Any]") -> None:
        super().__init__(field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Compiled(NamedTuple):
    queryset: QuerySet[Any, Any]
    compiler: Any
    sql: str
    params: Sequence[Any]


class Prepared(Generic[Row]):
    """`build` takes a parameter for each of `fields`, and returns the query. Calling this gives the query's rows."""

    def __init__(self, build: Callable[..., QuerySet[Any, Row]], *fields: "type[Field[Any, Any]]") -> None:
        self.build = build
        self.parameters = [Parameter(position, field()) for position, field in enumerate(fields)]
        self.by_vendor: dict[str, Compiled] = {}

    def compiled_for(self, database: Any) -> Compiled:
        if database.vendor not in self.by_vendor:
            queryset = self.build(*self.parameters)
            compiler = queryset.query.get_compiler(connection=database)
            sql, params = compiler.as_sql()
            converters = compiler.get_converters([column[0] for column in compiler.select[: compiler.col_count]])
            compiler.get_converters = lambda columns: converters
            self.by_vendor[database.vendor] = Compiled(queryset, compiler, sql, params)
        return self.by_vendor[database.vendor]

    def __call__(self, *values: object) -> list[Row]:
        database = connections[DEFAULT_DB_ALIAS]
        compiled = self.compiled_for(database)
        params = [
            param.output_field.get_db_prep_value(values[param.position], database)
            if isinstance(param, Parameter)
            else param
            for param in compiled.params
        ]
        # Each thread has its own connection, so each run has its own copy of the compiler and the query.
        compiler = copy(compiled.compiler)
        compiler.connection = database
        compiler.as_sql = lambda: (compiled.sql, params)
        queryset: QuerySet[Any, Row] = QuerySet(compiled.queryset.model, copy(compiled.queryset.query))
        queryset._iterable_class = compiled.queryset._iterable_class
        queryset._fields = compiled.queryset._fields  # type: ignore[attr-defined]
        queryset.query.get_compiler = lambda *arguments, **options: compiler  # type: ignore[method-assign]
        return list(queryset)

    def first(self, *values: object) -> Row | None:
        return next(iter(self(*values)), None)

    def or_404(self, *values: object) -> Row:
        if (row := self.first(*values)) is None:
            raise Http404
        return row
