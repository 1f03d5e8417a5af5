"""Debian's two builds of Chromium. The shell is the same engine for half the processor time."""

import shutil
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import sync_playwright

# The tests' pages live too briefly to repay V8's optimisers or a frame host each. These save an eighth of the time.
THRIFTY = [
    "--js-flags=--no-turbofan --no-maglev --no-flush-bytecode --min-semi-space-size=16 --single-threaded-gc",
    "--in-process-gpu",
    "--disable-gpu",
    # These two replace Playwright's own lists, so each ends with what matters of those.
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
    "--disable-features=RenderDocument,PartitionAllocBackupRefPtr,PartitionAllocMemoryReclaimer,"
    "SpareRendererForSitePerProcess,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect",
]


class Chromium:
    def __init__(self, playwright, camera):
        self.browser_type = playwright.chromium
        self._camera = camera

    def new_context(self, **options):
        """It may use the camera, unless `permissions` say what it may. Only the whole browser keeps to those."""
        browser = self._whole if "permissions" in options else self._shell
        return browser.new_context(**{"permissions": ["camera"]} | options)

    @cached_property
    def _whole(self):
        return self._launch("chromium")

    @cached_property
    def _shell(self):
        return self._launch("chromium-headless-shell", "--use-fake-ui-for-media-stream", *THRIFTY)

    def _launch(self, name, *flags):
        program = shutil.which(name)
        assert program, f"install Debian's {name}, or run `make test`"
        camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={self._camera.file}"]
        return self.browser_type.launch(executable_path=program, args=["--no-sandbox", *camera, *flags])


@contextmanager
def chromium(camera):
    with sync_playwright() as playwright:
        yield Chromium(playwright, camera)
