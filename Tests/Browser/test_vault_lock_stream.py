"""The browser's cipher stream, against Tink's vectors and Tink itself."""

import base64
import hashlib
import json
import random

import pytest
from paired import in_page
from phones import Phones
from support.program import Korzo
from support.vault_peer import seal, unseal

KEY, PATH = bytes(range(32)), "é"
BINDING = f"korzo-vault/1/{PATH}"
ROOM, PART = 65_536 - 16, 64 * (65_536 - 16) - 40
LOADED = """
  const [stream, keys] = [await load("vault-stream"), await load("vault-keys")];
  const digest = async (bytes) => keys.toHex(await keys.sha256(bytes.slice()));
  const refused = (error) => error instanceof stream.DamagedError ? "refused" : String(error);
"""
OPEN_VECTORS = """
  return Promise.all(argument.map((vector) => stream.open(
    keys.fromHex(vector.key_hex), keys.fromHex(vector.associated_data_hex), keys.fromBase64(vector.ciphertext_base64),
    vector.segment_size,
  ).then(digest, refused)));
"""
SEAL_BY_PART = """
  const plain = Uint8Array.from({ length: argument.length }, (_, index) => index % 251);
  const sealer = await stream.sealer(keys.fromHex(argument.key), argument.binding, plain.length);
  const parts = [];
  for (let part = sealer.parts - 1; part >= 0; part--) {
    const { start, end } = sealer.plainSpan(part);
    parts.unshift((await sealer.sealPart(part, plain.subarray(start, end))).toBase64());
  }
  return parts;
"""
OPEN_RANGES = """
  const sealed = keys.fromBase64(argument.sealed);
  const opener = await stream.opener(keys.fromHex(argument.key), argument.binding, sealed, argument.length);
  return Promise.all(argument.ranges.map(([from, to]) => {
    const { start, end } = opener.sealedSpan(from, to);
    return opener.openRange(from, to, sealed.subarray(start, end)).then(digest, refused);
  }));
"""


@pytest.fixture(scope="module")
def page(browser):
    with Korzo() as korzo:
        phones = Phones(browser, korzo)
        page = phones()
        page.goto("/sign-in")
        yield page
        phones.close()


def test_the_14_good_vectors_open_and_the_22_bad_ones_are_refused(page, shared_data):
    vectors = json.loads((shared_data / "vault" / "tink-vectors.json").read_text())
    good, bad = vectors["valid"], vectors["invalid"]
    assert (len(good), len(bad)) == (14, 22)
    assert in_page(page, LOADED + OPEN_VECTORS, good) == [vector["plaintext_sha256"] for vector in good]
    assert in_page(page, LOADED + OPEN_VECTORS, bad) == ["refused"] * 22


@pytest.mark.parametrize("length", [0, ROOM - 40, ROOM - 39, PART, PART + 1])
def test_tink_opens_what_the_browser_seals_part_by_part(page, length):
    parts = in_page(page, LOADED + SEAL_BY_PART, {"key": KEY.hex(), "binding": BINDING, "length": length})
    parts = [base64.b64decode(part) for part in parts]
    assert [len(part) for part in parts[:-1]] == ([4 << 20] if length > PART else [])
    assert unseal(KEY, PATH, b"".join(parts)) == (bytes(range(251)) * (length // 251 + 1))[:length]


def test_the_browser_opens_any_range_of_what_tink_seals_and_sees_a_cut(page):
    plain = random.Random(8).randbytes(3 * ROOM)
    sealed = seal(KEY, PATH, plain)
    edges = [0, 1, ROOM - 41, ROOM - 40, ROOM - 39, 2 * ROOM, len(plain) - 1, len(plain)]
    ranges = [[start, end] for start in edges for end in edges if start <= end]

    def opened(sealed, ranges):
        file = {"key": KEY.hex(), "binding": BINDING, "sealed": base64.b64encode(sealed).decode()}
        return in_page(page, LOADED + OPEN_RANGES, file | {"length": len(plain), "ranges": ranges})

    assert opened(sealed, ranges) == [hashlib.sha256(plain[start:end]).hexdigest() for start, end in ranges]
    assert opened(sealed[: 3 * 65_536], [[0, 1], [0, len(plain)]]) == [hashlib.sha256(plain[:1]).hexdigest(), "refused"]
