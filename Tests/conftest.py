"""Fixtures for the tests that run the built program. `make test` sets TEST_KORZO and TEST_POSTGRES_URL."""

import os
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support import pass_chain
from support.failing_disk import FailingDisk
from support.minio import PROGRAM, MinIO
from support.program import Korzo, psql


@pytest.fixture
def new_postgres():
    """Call it for the URL of an empty PostgreSQL database."""
    cluster = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set; `make test` sets it")
    names = []

    def make():
        names.append(f"korzo_{uuid.uuid4().hex}")
        psql(cluster, f"CREATE DATABASE {names[-1]}")
        return urlsplit(cluster)._replace(path=f"/{names[-1]}").geturl()

    yield make
    for name in names:
        psql(cluster, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres(new_postgres):
    return new_postgres()


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """What `Korzo(database=…)` takes, once for each engine."""
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture(scope="session")
def demo_data():
    """The data folder of a new demo town. Starting on a copy takes half as long."""
    with Korzo("--demo") as korzo:
        assert korzo.stop() == 0
        yield korzo.data


@pytest.fixture
def demo(database, demo_data):
    """A running demo town with no throttles, once on each engine."""
    with Korzo("--demo", "--no-rate-limits", database=database, copy_of=None if database else demo_data) as korzo:
        yield korzo


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real price lists and photographs, which lies beside the repository."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(scope="session")
def failing_disk(tmp_path_factory):
    return FailingDisk(tmp_path_factory.mktemp("preload"))


@pytest.fixture(scope="session")
def chain(tmp_path_factory):
    """The folder of certificates that sign Wallet passes."""
    return pass_chain.write(tmp_path_factory.mktemp("chain"))


@pytest.fixture(scope="module")
def minio(tmp_path_factory):
    if not PROGRAM:
        pytest.skip("MinIO is not installed; `make test` installs it where there is micromamba")
    server = MinIO(tmp_path_factory.mktemp("minio"))
    server.start()
    yield server
    server.kill()
