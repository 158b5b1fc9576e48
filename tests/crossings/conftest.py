import pytest

from tests.support.table import Table


@pytest.fixture
def table(database):
    opened = Table(database)
    yield opened
    opened.db.close()
