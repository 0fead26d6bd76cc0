"""Opens a database in a headless LibreOffice Base, and prints what Base makes of it as JSON.

Usage: base_session.py PROFILE_FOLDER JAR URL COMMAND...

A command is a table's name as Base lists it, or a SELECT statement. Base parses and rewrites both.
"""

import json
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.sdb.CommandType import COMMAND, TABLE

START_SECONDS = 120


@contextmanager
def office(profile: Path) -> Iterator[Any]:
    """Starts LibreOffice with a profile of its own, and yields its service manager."""
    pipe = f"pipe,name=legacyfmt-{uuid.uuid4().hex};urp"
    command = ["soffice", "--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}", f"--accept={pipe}"]
    with subprocess.Popen(command, stdout=sys.stderr) as process:
        try:
            services = connect(pipe).ServiceManager
        except NoConnectException:
            process.terminate()
            raise
        try:
            yield services
        finally:
            services.createInstance("com.sun.star.frame.Desktop").terminate()


def connect(pipe: str) -> Any:
    resolver = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            return resolver.resolve(f"uno:{pipe};StarOffice.ComponentContext")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.25)


def open_database(services: Any, jar: Path, url: str) -> Any:
    source = services.createInstance("com.sun.star.sdb.DatabaseContext").createInstance()
    source.URL = url
    source.Info = (
        PropertyValue(Name="JavaDriverClass", Value="org.legacyfmt.jdbc.LegacyDriver"),
        PropertyValue(Name="JavaDriverClassPath", Value=jar.as_uri()),
    )
    return source.getConnection("", "")


def view(services: Any, connection: Any, command: str) -> list[str]:
    """The header and rows of a row set, which is what stands behind a table view or a form."""
    rows = services.createInstance("com.sun.star.sdb.RowSet")
    rows.ActiveConnection = connection
    rows.CommandType = COMMAND if command.startswith("SELECT") else TABLE
    rows.Command = command
    rows.execute()
    names = rows.Columns.ElementNames
    lines = ["|".join(names)]
    # Going to the end and back makes Base scroll through its own cache.
    rows.last()
    rows.beforeFirst()
    while rows.next():
        lines.append("|".join(cell(rows, column + 1) for column in range(len(names))))
    rows.dispose()
    return lines


def cell(rows: Any, column: int) -> str:
    text: str = rows.getString(column)
    return "null" if rows.wasNull() else text


def main(profile: str, jar: str, url: str, *commands: str) -> None:
    with office(Path(profile)) as services:
        connection = open_database(services, Path(jar), url)
        tables = connection.Tables
        columns = {name: tables.getByName(name).Columns.ElementNames for name in tables.ElementNames}
        views = [view(services, connection, command) for command in commands]
        connection.close()
    json.dump({"columns": columns, "views": views}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
