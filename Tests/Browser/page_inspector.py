"""Inspects pages for `EveryPageTests`, which sets the scene for each. A line of JSON asks, and a line answers."""

import json
import os
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from browsers import chromium
from camera import Camera
from inspection import COLOUR_RULES, LOOKS, NARROW, cramped_in, faults_of, keyboard_faults_of, leave_picture
from phones import Phones

ORIGIN = sys.argv[1]


def show(page, target, token):
    page.context.clear_cookies()
    if token:
        page.context.add_cookies([{"name": "korzo_session", "value": token, "url": ORIGIN}])
    page.goto(target)
    # The vault's script chooses its first screen.
    page.wait_for_selector("[data-screen=waiting]", state="detached")


def leave(page):
    """A live page could otherwise lead elsewhere as the next one opens."""
    if page.locator("[data-live]").count():
        page.goto("/icon.svg")


def faults_in(page, name):
    page.emulate_media(color_scheme="light")
    faults = faults_of(page, COLOUR_RULES)
    page.emulate_media(color_scheme="dark")
    faults += faults_of(page) + cramped_in(page)
    leave_picture(page, f"{name}-hr")
    faults += keyboard_faults_of(page)
    page.context.set_offline(True)
    page.wait_for_selector("#connection:not(:empty)")
    page.context.set_offline(False)
    return faults


def leave_pictures_in_english(page, name):
    for size, width, height in [("desktop", 1280, 800), ("en", 390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        leave_picture(page, f"{name}-{size}")


def main():
    with tempfile.TemporaryDirectory() as folder, chromium(Camera(Path(folder) / "camera.y4m")) as browser:
        phones = Phones(browser, SimpleNamespace(url=ORIGIN), **NARROW)
        croatian, english = phones(**LOOKS["hr"]), phones(**LOOKS["en"])
        for question in map(json.loads, sys.stdin):
            if os.environ.get("TEST_PICTURES"):
                show(english, question["target"], question["token"])
                leave_pictures_in_english(english, question["name"])
                leave(english)
            show(croatian, question["target"], question["token"])
            faults = faults_in(croatian, question["name"])
            leave(croatian)
            print(json.dumps(faults + phones.faults), flush=True)
            phones.faults.clear()


if __name__ == "__main__":
    main()
