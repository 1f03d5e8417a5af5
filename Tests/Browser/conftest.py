import pytest
from browsers import chromium
from camera import Camera
from phones import Phones
from support.program import Korzo
from vault_gallery import OpenLibrary


@pytest.fixture(scope="session")
def camera(tmp_path_factory):
    return Camera(tmp_path_factory.mktemp("camera") / "camera.y4m")


@pytest.fixture(scope="session")
def browser(camera):
    with chromium(camera) as browser:
        yield browser


@pytest.fixture
def korzo():
    with Korzo("--demo", "--no-rate-limits") as korzo:
        yield korzo


@pytest.fixture
def phone(browser, camera, korzo, request):
    """Makes phones. A test fails if any of them saw a script error, a policy violation or a request to others."""
    camera.look_away()
    has_worker = request.node.get_closest_marker("service_worker")
    phones = Phones(browser, korzo, service_workers="allow" if has_worker else "block")
    yield phones
    phones.close()
    assert phones.faults == []


@pytest.fixture
def open_vault(korzo, phone):
    return OpenLibrary(korzo, phone("shopper"))
