"""Vaults for the tests of `korzo vault`. Each test gets copies of ones that are made once."""

import pytest
from support.program import Korzo
from support.vault_app import App
from support.vault_folder import Folder


@pytest.fixture(scope="session")
def empty(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("empty"))


@pytest.fixture
def vault(empty, tmp_path):
    return Folder(tmp_path / "home", copy_of=empty)


@pytest.fixture(scope="session")
def vault_town():
    """A stopped server whose shopper has a vault."""
    with Korzo("--demo", "--no-rate-limits") as korzo:
        app = App(korzo)
        korzo.stop()
        yield app


@pytest.fixture
def app(vault_town):
    with Korzo("--demo", "--vault-quota", "30MB", copy_of=vault_town.korzo.data) as korzo:
        yield vault_town.on(korzo)
