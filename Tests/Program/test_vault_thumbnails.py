"""Thumbnails that `korzo vault` makes with vips and ffmpeg."""

import io
import subprocess

from PIL import Image, ImageChops, ImageStat
from support.vault_folder import files_in


def thumbnail(vault, entry):
    picture = Image.open(io.BytesIO(vault.content(entry, "thumbnail")))
    assert picture.format == "JPEG" and not picture.getexif()
    return picture


def test_real_photos_and_videos_get_upright_thumbnails_and_export_as_they_were(vault, shared_data):
    media = shared_data / "vault" / "media"
    added = vault("add", media)["added"]
    pictures = {row["name"]: thumbnail(vault, row["id"]) for row in added if row["hasThumbnail"]}
    upright = pictures["Landscape_1.jpg"]
    assert upright.size == (512, 341)
    for orientation in range(2, 9):
        difference = ImageChops.difference(upright, pictures[f"Landscape_{orientation}.jpg"])
        assert max(ImageStat.Stat(difference).mean) < 10, orientation
    assert {name: picture.size for name, picture in pictures.items() if "Landscape" not in name} == {
        "arrow.heic": (384, 512),
        "RGB_8__29x100.heif": (29, 100),
        "flower.mp4": (512, 288),
        "flower-rot90-short.mp4": (288, 512),
    }
    assert vault.exported() == {f"media/{name}": content for name, content in files_in(media).items()}


def test_without_the_tools_there_is_a_placeholder_that_is_filled_in_later(vault, tmp_path):
    card, scratch = tmp_path / "card", tmp_path / "scratch"
    card.mkdir()
    scratch.mkdir()
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("RGB", (1200, 600), "teal").save(card / "photo.png", "JPEG", exif=turned)
    clip = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc=duration=0.3:size=640x360", card / "short.mp4"]
    subprocess.run(clip, check=True)
    (card / "broken.jpg").write_bytes(b"\xff\xd8\xff and no more")
    (card / "drawing.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    added = {row["name"]: row for row in vault("add", card, env={"PATH": str(scratch)})["added"]}
    assert [row["hasThumbnail"] for row in added.values()] == [False] * 4
    assert added["photo.png"]["type"] == "image/jpeg"
    report = vault("thumbnails", env={"TMPDIR": str(scratch)})
    assert {row["path"]: thumbnail(vault, row["id"]).size for row in report["made"]} == {
        "card/photo.png": (256, 512),
        "card/short.mp4": (512, 288),
    }
    assert [row["path"] for row in report["skipped"]] == ["card/broken.jpg"]
    assert not any(scratch.iterdir()) and not [x for x in files_in(vault.path).values() if x.startswith(b"\xff\xd8")]
    vault.file(added["photo.png"]["id"], "thumbnail").unlink()
    assert [row["path"] for row in vault("verify", status=1)["problems"]] == ["card/photo.png"]
    assert [row["name"] for row in vault("add", card / "photo.png")["mended"]] == ["photo.png"]
    vault("verify")
