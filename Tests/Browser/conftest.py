import pytest
from browsers import chromium
from camera import Camera
from phones import WHOLE, Phones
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
def korzo(demo_data):
    with Korzo("--demo", "--no-rate-limits", copy_of=demo_data) as korzo:
        yield korzo


@pytest.fixture
def phone(browser, camera, korzo, request):
    """Makes phones. A test fails if any of them saw a script error, a policy violation or a request to others."""
    camera.look_away()
    phones = Phones(browser, korzo, **WHOLE if request.node.get_closest_marker("whole_phone") else {})
    yield phones
    phones.close()
    assert phones.faults == []


@pytest.fixture
def open_vault(korzo, phone):
    return OpenLibrary(korzo, phone("shopper"))
