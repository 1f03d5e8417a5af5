"""The manual's shell blocks, run as they are written.

Only an address is ever replaced, and the test names it in `swap`. `DIR` is a folder of that very name. curl succeeds
even when it is refused, so each test looks at what came of the call.
"""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from apple_pay_tokens import new_chain, new_merchant, new_root, new_token
from caddy import PHONE, Caddy
from cryptography.hazmat.primitives.serialization import Encoding
from manual import Shell, block_with
from support.backups import books, done
from support.paired_phone import Person, Phone
from support.payouts import sell_bread
from support.program import BINARY, DEMO_PASSWORD, Korzo, euros, run
from support.vault_app import App
from support.vault_folder import PASSPHRASE, TRIP, Folder, files_in, write_files
from support.waiting import eventually
from test_places import DUMP, MARIBOR, found, zipped

DEMO_ADDRESS = "http://127.0.0.1:8080"
RUN = []


def runs(page, words):
    """Gives the test, as `block`, the page's one block that has these words."""
    RUN.append((page, words))
    return pytest.mark.parametrize("block", [(page, words)], ids=[page], indirect=True)


@pytest.fixture
def block(request):
    return block_with(*request.param)


@contextmanager
def demo_in(folder, env=None):
    korzo = Korzo("--demo", "--no-rate-limits", env=env)
    korzo.data = folder
    with korzo:
        yield korzo


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """The demo that most blocks share, in `DIR`."""
    with demo_in(tmp_path_factory.mktemp("home") / "DIR") as korzo:
        yield korzo


@pytest.fixture(scope="module")
def shell(town):
    return Shell(town.data.parent)


@pytest.fixture
def new_shell(tmp_path):
    return Shell(tmp_path)


@pytest.fixture(scope="module")
def shop(town):
    """The variables that docs/api.md sets."""
    token = town.sign_in("shop")
    return {"KORZO": town.url, "TOKEN": token, "SHOP": town.own_shop(token)["id"]}


@pytest.fixture(scope="module")
def sale(town, shop):
    """The till's entry for the town's only sale, of 3.18."""
    entries = f"{sell_bread(town, 2)}/fiscal-till/entries"
    return eventually(lambda: town.api("GET", entries, shop["TOKEN"]).ok["items"])[0]["id"]


@pytest.fixture(scope="module")
def linked(town, shop):
    """An app's variables, and the phone of the person who has linked it."""
    key, person = new_key(town, shop, "/me/api-keys"), Person(town)
    phone = Phone(person)
    link = town.api("POST", "/app/links", key, {"reference": "Customer 17"}).ok
    change = person.api("POST", f"/link-offers/{link['url'].rsplit('/', 1)[1]}/acceptance").ok
    phone.accept_from(person, change["approval"])
    return {"KORZO": town.url, "KEY": key, "LINK": link["id"]}, phone


def new_key(town, shop, path):
    return town.api("POST", path, shop["TOKEN"], {"name": "Till", "password": DEMO_PASSWORD}).ok["secret"]


@runs("docs/api.md", "/transfers")
def test_a_transfer_is_paid_once(block, shell, town):
    driver = town.sign_in("driver")
    before = town.balance(driver)
    first, repeat = (json.loads(shell(block, swap={DEMO_ADDRESS: town.url})) for _ in range(2))
    assert first["id"] == repeat["id"]
    assert town.balance(driver) == before + 1250


@runs("docs/api.md", "SHOP=")
def test_the_variables_are_the_demo_shops(block, shell, town):
    url, token, shop = shell(block + 'echo "$KORZO $TOKEN $SHOP"', swap={DEMO_ADDRESS: town.url}).split()
    assert (url, shop) == (town.url, town.own_shop(token)["id"])


@runs("docs/approval-service.md", "/spending")
def test_an_app_asks_waits_and_spends(block, shell, town, linked):
    variables, phone = linked
    with shell.running(block, env=variables):
        shown = shell.wait_for(r".*\n")[0]
        asked = json.loads(shown)
        phone.accept(asked["id"], asked["number"])
        answers = shell.finish().removeprefix(shown)
    result, end = json.JSONDecoder().raw_decode(answers)
    assert result["status"] == json.loads(answers[end:])["status"] == "accepted"
    assert town.api("POST", f"/app/approvals/{asked['id']}/spending", variables["KEY"]).json["code"] == "tooLate"


@runs("docs/approvals.md", "approvals verify")
@pytest.mark.usefixtures("linked")
def test_the_record_of_approvals_holds(block, shell):
    assert re.fullmatch(r"The record holds: \d+ requests?, [1-9] accepted by a phone\.\n", shell(block))


@runs("docs/backups.md", "korzo backup")
def test_a_backup_is_checked_and_restored(block, shell, town):
    assert "The backup is whole" in shell(block)
    assert done(run("ledger", "export", "--format", "csv", "--data", shell.home / "new-folder")) == books(town)


@runs("docs/backups.md", "korzo migrate")
def test_an_installation_moves_to_postgres(block, new_shell, postgres):
    with demo_in(new_shell.home / "DIR") as korzo:
        korzo.stop()
        before = books(korzo)
        new_shell(block, swap={"postgres://korzo@db.example.com/korzo": postgres})
        korzo.database = postgres
        assert books(korzo) == before


@runs("docs/cards.md", "payments reconcile")
def test_the_books_agree_with_the_sandbox(block, shell):
    assert shell(block).startswith("The books agree with sandbox: ")


@runs("docs/money.md", "ledger verify")
def test_the_books_verify_and_export(block, shell, town):
    printed = shell(block)
    assert printed.startswith("The books balance: ")
    assert re.search(r"EUR +wallets:.*\n-+\n +0\s", printed, re.DOTALL), "hledger's total is not zero"
    assert printed.endswith(books(town))


@runs("docs/delivery-integration.md", "/deliveries")
def test_a_delivery_is_made_once(block, shell, town, shop):
    key = new_key(town, shop, f"/shops/{shop['SHOP']}/delivery-keys")
    made, repeat = (json.loads(shell(block, env=shop | {"KEY": key})) for _ in range(2))
    assert (made["status"], made["reference"], made["id"]) == ("pending", "N-17", repeat["id"])


@runs("docs/reports.md", "reports/vat")
@pytest.mark.usefixtures("sale")
def test_the_vat_report_has_the_sale(block, shell, shop):
    report = json.loads(shell(block, env=shop))
    assert ([rate["rate"] for rate in report["rates"]], report["total"]) == ([500], euros(318))


@runs("docs/till.md", "/receipt")
def test_a_till_attaches_its_receipt(block, shell, town, shop, sale):
    till, link = f"/shops/{shop['SHOP']}/fiscal-till", "https://receipts.example/17"
    shell(block, env=shop | {"KEY": new_key(town, shop, f"{till}/keys"), "ENTRY": sale}, unopened=link)
    receipt = town.api("GET", f"{till}/entries/{sale}", shop["TOKEN"]).ok["receipt"]
    assert (receipt["number"], receipt["url"]) == ("17/P1/1", link)


@runs("docs/shopping.md", "catalog import")
def test_a_price_list_goes_live_both_ways(block, shell, town, shop):
    (shell.home / "prices.csv").write_text("Naziv;Barkod;Cijena\nSok;9520000000011;2,50\n")
    printed = shell(block, env=shop)
    assert "Live now: 1 added" in printed and json.loads(printed.splitlines()[-1])["status"] == "live"
    assert town.api("GET", f"/shops/{shop['SHOP']}/scan/9520000000011", shop["TOKEN"]).ok["price"] == euros(250)


@runs("docs/places.md", "places search")
def test_a_search_prints_what_its_comments_say(block, shell):
    place, fields = re.findall(r"# (.*)", block)
    first, *_, last = shell(block).splitlines()
    best = json.loads(last)[0]
    assert first == place
    assert best["name"].startswith("Novigrad") and set(best) == set(re.findall(r"\w+", fields))


@runs("docs/places.md", "places import")
def test_a_countrys_places_are_imported(block, shell, town):
    zipped(shell.home / "SI.zip", SI=DUMP)
    shell(block)
    assert found(town, "maribor") == [MARIBOR]


@runs("docs/vault-command-line.md", "vault init")
def test_an_album_comes_back_out_of_a_vault(block, new_shell):
    pictures = write_files(new_shell.home / "Pictures", TRIP)
    assert "  Vis/beach.raw\n" in new_shell(block, typed=[PASSPHRASE] * 4)
    assert files_in(new_shell.home / "out" / "Vis") == files_in(pictures / "Vis")


@runs("docs/vault-command-line.md", "--join")
def test_a_vault_joins_an_account(block, new_shell, town):
    folder, app = Folder(new_shell.home), App(town)
    app.add("note.txt", b"from the app")
    typed = [PASSPHRASE, app.code(), PASSPHRASE]
    printed = new_shell(block, swap={"https://korzo.example.org": town.url}, typed=typed)
    assert printed.count(f"In step with {town.url}.") == 2
    assert folder.exported() == {"note.txt": b"from the app"}


@runs("docs/apple-pay-token.md", "--at")
def test_a_saved_token_of_apples_verifies(block, new_shell, shared_data):
    for file in ["payu-sandbox-ec/token.json", "roots/AppleRootCA-G3.cer"]:
        (new_shell.home / Path(file).name).symlink_to(shared_data / "applepay" / file)
    assert re.match(r"Signature: +valid\nRoot: +Apple Root CA G3, as pinned\n", new_shell(block))


@runs("docs/apple-pay-token.md", "--key")
def test_a_new_token_decrypts(block, new_shell):
    """Under a root of our own, since only an iPhone gets a new token from Apple."""
    root, merchant = new_root(), new_merchant()
    files = {
        "token.json": json.dumps(new_token(new_chain(root), merchant)).encode(),
        "AppleRootCA-G3.cer": root.certificate_file(Encoding.DER),
        "merchant.pem": merchant.key_file(),
        "apple_pay.cer": merchant.certificate_file(Encoding.DER),
    }
    write_files(new_shell.home, files)
    assert re.search(r"Card number: +\*{4} 1111\n", new_shell(block))


@runs("docs/operating.md", "korzo serve")
def test_an_installation_made_by_hand_serves_its_operator(block, new_shell):
    password, public = "a password of my own", "https://korzo.example.com"
    options = {"typed": [password], "unopened": public, "env": {"KORZO_LISTEN": "127.0.0.1:0"}}
    with new_shell.running(block, **options), Korzo(serving=False) as korzo:
        korzo.url, reached_at = new_shell.wait_for(r"running at (\S+)\nPeople reach it at (\S+)\n").groups()
        assert reached_at == public
        assert korzo.api("GET", "/me", korzo.sign_in("you@example.com", password)).ok["isOperator"]


@runs("docs/installing.md", "--ca-file")
def test_the_doctor_reaches_the_demo_as_a_phone_does(block, new_shell):
    home = new_shell.home
    (home / ".build" / "release").mkdir(parents=True)
    (home / ".build" / "release" / "korzo").symlink_to(Path(BINARY).resolve())
    with Caddy(home) as caddy:
        settings = {"KORZO_PUBLIC_URL": caddy.url, "KORZO_TRUSTED_PROXY": "127.0.0.1"}
        with demo_in(home / "korzo-demo", settings) as korzo:
            caddy.serve(PHONE, korzo)
            printed = new_shell(block, swap={"https://NAME.local:8443": caddy.url})
    assert f"{caddy.url} reaches this installation." in printed
