"""The file store in an S3 bucket, against MinIO."""

import io
import os

import pytest
from PIL import Image
from support.minio import SECRET
from support.program import Korzo, euros, run
from support.vault_api import PART, Device
from support.waiting import eventually


def test_two_nodes_share_a_vault_through_the_bucket(minio, postgres):
    video = os.urandom(2 * PART + 1000)
    with (
        Korzo("--demo", env=minio.settings("nodes"), database=postgres) as one,
        Korzo("--demo", env=minio.settings("nodes"), database=postgres) as other,
    ):
        device = Device(one)
        [blob] = device.start(len(video))
        assert device.put(blob, 1, video).ok == {}
        device.korzo = other
        device.finish(blob, video)
        [item] = device.write({"original": blob}).ok["items"]

        assert minio.sizes("nodes") == [1000, PART, PART]
        for node in [one, other]:
            device.korzo = node
            assert device.read(item, PART - 5, PART + 5) == video[PART - 5 : PART + 5]
            assert device.read(item) == video
            assert not list((node.data / "files").iterdir())

        device.delete(item)
        eventually(lambda: not minio.sizes("nodes"))


def test_delivery_photos_and_price_lists_lie_in_the_same_bucket(minio, tmp_path):
    # Noise makes a photo that is large enough for libcurl to ask before it sends.
    Image.frombytes("RGB", (640, 640), os.urandom(640 * 640 * 3)).save(photo := io.BytesIO(), "PNG")
    # Its last row lies beyond the first piece that is read from the bucket.
    rows = [f"Proizvod {number};1,50;S{number};{'x' * 3000}\n" for number in range(1500)]
    (price_list := tmp_path / "list.csv").write_text("name;price;sku;note\n" + "".join(rows))
    assert price_list.stat().st_size > PART

    with Korzo("--demo", env=minio.settings("shop")) as korzo:
        owner, courier = korzo.sign_in("shop"), korzo.sign_in("courier1")
        shop = korzo.own_shop(owner)["id"]
        order = {"recipientName": "Ivo Ivić", "address": "Korzo 2, Rijeka", "fee": euros(0), "proof": "none"}
        delivery = "/deliveries/" + korzo.api("POST", f"/shops/{shop}/deliveries", owner, order).ok["id"]
        for step in ["accept", "pickup"]:
            assert korzo.api("POST", f"{delivery}/{step}", courier, {}).ok
        picture = korzo.api("POST", f"{delivery}/pictures", courier, body=photo.getvalue()).ok["id"]

        assert minio.sizes("shop") == [len(photo.getvalue())]
        assert korzo.api("GET", f"{delivery}/pictures/{picture}", owner).body == photo.getvalue()
        imported = korzo.run("catalog", "import", price_list, "--shop", shop)
        assert "1500 added" in imported.stdout.replace(",", ""), imported.stderr
        assert not list((korzo.data / "files").iterdir())


def test_files_from_before_the_bucket_still_open_and_can_be_deleted(minio):
    old, new = os.urandom(100), os.urandom(200)
    with Korzo("--demo") as korzo:
        device = Device(korzo)
        before = device.add(old)
        korzo.stop()
        korzo.env = minio.settings("moved")
        korzo.start()

        after = device.add(new)

        assert (device.read(before), device.read(after), minio.sizes("moved")) == (old, new, [200])
        device.delete(before)
        eventually(lambda: not list((korzo.data / "files").iterdir()))


def test_while_the_bucket_is_away_nothing_is_lost_and_wallets_work(minio):
    photo, later = os.urandom(100), os.urandom(200)
    with Korzo("--demo", env=minio.settings("away")) as korzo:
        device = Device(korzo)
        item, [blob] = device.add(photo), device.start(len(later))
        minio.kill()
        try:
            korzo.stop()
            korzo.start()
            assert "until the bucket answers" in korzo.log
            assert device.put(blob, 0, later).status == 503
            assert device.call("GET", f"/blobs/{item['original']['id']}/content").status == 503
            assert device.write({"original": blob}).json["code"] == "notYet"
            assert korzo.balance(device.session) > 0
        finally:
            minio.start()

        device.finish(blob, later)
        assert [device.read(one) for one in [item, *device.write({"original": blob}).ok["items"]]] == [photo, later]
        assert SECRET not in korzo.log


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("SECRET", "hunter2-hunter2", "SignatureDoesNotMatch"),
        ("REGION", "us-west-2", "AuthorizationHeaderMalformed"),
        ("URL", "http://{address}/hunter2", "NoSuchBucket"),
        ("URL", "http://key:hunter2@{address}/town", "https://host/bucket"),
        ("URL", "s3://hunter2", "https://host/bucket"),
        ("KEY_ID", "", "Also set bucket-key-id"),
    ],
)
def test_a_wrong_setting_stops_the_start_and_is_not_quoted(minio, tmp_path, name, value, words):
    settings = minio.settings("wrong") | {f"KORZO_BUCKET_{name}": value.format(address=minio.address)}
    result = run("serve", "--data", tmp_path / "data", "--listen", "127.0.0.1:0", env=settings)
    assert result.returncode != 0 and "bucket-url" in result.stderr and words in result.stderr, result.stderr
    assert "hunter2" not in result.stderr and SECRET not in result.stderr
