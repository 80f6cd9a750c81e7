"""DuckDB: a relation, a database file, or a Parquet or CSV file that it reads in passes."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from explorer.data.choices import FileChoices
from explorer.data.column import Column
from explorer.database.source import SEED, Source
from explorer.messages import ExplorerError
from explorer.read.values.spelling import shortened

SETTINGS: dict[str, Any] = {"memory_limit": "500MB", "autoinstall_known_extensions": False}
AS_TEXT = ("interval", "enum")
"""Parquet holds no interval, and an enum would bring along every value that it may have."""
TIME = r"^\d\d?:[0-5]\d(:[0-5]\d(\.\d+)?)?$"
DAY = r"^\d\d?[-/.]\d\d?[-/.]\d{4}( \d\d?:\d\d(:\d\d)?)?$"
DAY_FORMATS: dict[str | None, str] = {"dmy": "%d-%m-%Y", "mdy": "%m-%d-%Y"}
TABLES = """
    SELECT table_schema, table_name FROM information_schema.tables
    WHERE table_catalog = current_database() ORDER BY ALL
"""


class DuckSource(Source):
    dialect = "duckdb"

    def count(self) -> int:
        return int(self.rows.shape[0])

    def sample(self, size: int | None) -> pa.Table:
        drawn = f"USING SAMPLE reservoir({size} ROWS) REPEATABLE ({SEED})" if size else ""
        listed = ", ".join(
            f"CAST({name} AS VARCHAR) AS {name}" if kind.id in AS_TEXT else name
            for name, kind in zip(map(_quoted, self.names), self.rows.types, strict=True)
        )
        view = self.new_view()
        return self.query(view, f"SELECT {listed} FROM {view} {drawn}").to_arrow_table()

    def plainly(self, cell: str, place: int, column: Column) -> str:
        kind = self.rows.types[place].id
        if kind == "timestamp with time zone":
            return f"timezone('UTC', {cell})"
        text = f"CAST({cell} AS VARCHAR)"
        if kind in ("time", "interval") or column.clock not in ("", "m:ss"):
            shape, parsed = TIME, f"epoch(TRY_CAST({text} AS INTERVAL))"
        elif column.date_order in DAY_FORMATS:
            formats = [
                DAY_FORMATS[column.date_order] + time for time in ("", " %H:%M", " %H:%M:%S")
            ]
            shape, parsed = DAY, f"try_strptime(translate({text}, '/.', '--'), {formats})"
        else:
            return cell
        plain = f"CASE WHEN regexp_matches({text}, '{shape}') THEN CAST({parsed} AS VARCHAR) END"
        return f"COALESCE({plain}, {text})"

    def query(self, view: str, sql: str) -> Any:
        return self.rows.query(view, sql)

    def fetch(self, result: Any) -> list[tuple[Any, ...]]:
        return list(result.fetchall())

    @contextmanager
    def explained(self) -> Iterator[None]:
        with _explained():
            yield


@contextmanager
def open_database(path: Path, table: str | None, *, writable: bool) -> Iterator[DuckSource]:
    with _connected(path, read_only=not writable) as connection:
        tables = {
            name if schema == "main" else f"{schema}.{name}": f"{_quoted(schema)}.{_quoted(name)}"
            for schema, name in connection.sql(TABLES).fetchall()
        }
        if not tables:
            raise ExplorerError("database.no_tables", name=path.name)
        if table is None and len(tables) > 1:
            raise ExplorerError("database.which_table", name=path.name, names=[*tables][:30])
        # As in DuckDB itself, case does not matter.
        named = [name for name in tables if table is None or name.lower() == table.lower()]
        if not named:
            raise ExplorerError("database.no_such_table", table=table, names=[*tables][:30])
        yield DuckSource(connection.sql(f"FROM {tables[named[0]]}"))


@contextmanager
def open_parquet(path: Path) -> Iterator[DuckSource]:
    with _connected(":memory:", read_only=False) as connection:
        yield DuckSource(connection.read_parquet(str(path), hive_partitioning=False))


@contextmanager
def open_csv(path: Path, choices: FileChoices) -> Iterator[DuckSource]:
    """Every cell stays text, so that it means what it would in a small file."""
    options: dict[str, Any] = {"sep": choices.separator, "encoding": choices.encoding}
    if choices.header_row:
        options["skiprows"] = choices.header_row - 1
    given = {name: value for name, value in options.items() if value is not None}
    with _connected(":memory:", read_only=False) as connection:
        header = choices.header_row != 0
        yield DuckSource(
            connection.read_csv(
                str(path), all_varchar=True, header=header, hive_partitioning=False, **given
            )
        )


def save_as_table(answers: Any, name: str) -> None:
    """DuckDB refuses a name that is taken."""
    answers.create(_quoted(name))


def save_as_file(answers: Any, path: Path, *, parquet: bool) -> None:
    try:
        (answers.write_parquet if parquet else answers.write_csv)(str(path), use_tmp_file=False)
    except duckdb.IOException as error:
        if (reason := os.strerror(errno.ENOSPC)) in str(error):
            raise OSError(errno.ENOSPC, reason) from None
        raise


@contextmanager
def _connected(database: Path | str, *, read_only: bool) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as spill, _explained():
        settings = SETTINGS | {"temp_directory": spill}
        with duckdb.connect(database, read_only, settings) as connection:
            # The app counts moments in UTC, and the engine's bar would mix with the results.
            connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
            yield connection


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        reason = shortened(str(error).split("\n\n")[0], 300)
        raise ExplorerError("database.stopped", engine="DuckDB", reason=reason) from None
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # its word for whatever a signal's handler raised
            raise KeyboardInterrupt from None
        raise


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
