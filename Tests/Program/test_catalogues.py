import json

import pytest
from support.program import Korzo, euros, memory, run
from support.waiting import eventually

REAL_FILES = [
    "hr_eurospin.csv",
    "hr_kaufland.csv",
    "hr_konzum.csv",
    "hr_lidl.csv",
    "hr_plodine.csv",
    "hr_studenac_first800.xml",
    "loyverse_bookshop.csv",
    "shopify_apparel.csv",
    "shopify_snowdevil.csv",
    "woocommerce_sample.csv",
]


@pytest.fixture
def price_list(tmp_path):
    file = tmp_path / "cjenik.csv"
    rows = ["Naziv;Šifra;Barkod;Cijena;Akcijska cijena", "Čaj;A1;9520000000011;2,50;1,99", "Sok;A2;;\x1b[2Jmnogo;"]
    file.write_text("\r\n".join([*rows, "Med;;;7,00;"]), encoding="cp1250")
    return file


@pytest.mark.parametrize("name", REAL_FILES)
def test_a_real_catalogue_gives_its_rows_and_spot_values(name, shared_data, tmp_path):
    expected = json.loads((shared_data / "catalogues/expected.json").read_text())[name]
    # Under another name, since the format and the columns must come from the content.
    (tmp_path / "upload").symlink_to(shared_data / "catalogues" / name)
    result = run("catalog", "check", tmp_path / "upload", "--json")
    assert result.returncode == 0, result.stderr
    report = json.loads(result.stdout)
    assert report["rows"] == expected["rows"]
    assert expected["spot"]
    for spot in expected["spot"]:
        barcode, sku = spot.get("barcode"), spot.get("sku")
        found = next(p for p in report["products"] if (barcode in p["barcodes"] if barcode else p["sku"] == sku))
        price = spot.get("sale_cents") or spot["price_cents"]
        assert (found["name"], found["sku"], found["priceCents"]) == (spot["name"], sku, price)


def test_check_gives_the_products_and_the_problems_by_row(price_list):
    result = run("catalog", "check", "--json", price_list)
    report = json.loads(result.stdout)
    assert result.returncode == 0
    assert sorted(report) == ["problems", "products", "rows"]
    assert report["rows"] == 3
    tea = {"name": "Čaj", "sku": "A1", "barcodes": ["9520000000011"], "priceCents": 199, "regularPriceCents": 250}
    honey = {"name": "Med", "sku": None, "barcodes": [], "priceCents": 700, "regularPriceCents": None}
    assert report["products"] == [tea | {"variant": None}, honey | {"variant": None}]
    assert [(problem["row"], "not a price" in problem["message"]) for problem in report["problems"]] == [(3, True)]


def test_the_summary_is_plain_text(price_list):
    summary = run("catalog", "check", price_list).stdout
    assert summary.startswith("3 rows, 2 products, 1 row left out.\n")
    assert "Row 3, left out: " in summary
    assert "\x1b" not in summary


def test_import_by_command_works_whether_or_not_the_server_runs(demo, price_list):
    token = demo.sign_in("shop")
    shop = demo.own_shop(token)
    scan = f"/shops/{shop['id']}/scan/9520000000011"
    other = demo.sign_in("driver")
    for name in [shop["id"], shop["taxNumber"], shop["doorCode"]]:
        impostor = {
            "name": "X",
            "address": "X",
            "phone": "01 234 567",
            "country": "SI",
            "taxNumber": name,
            "vatRate": 0,
        }
        assert demo.api("POST", "/shops", other, impostor).ok
        result = demo.run("catalog", "import", price_list, f"--shop={name}")
        assert result.returncode == 0, result.stderr
        assert "Row 3, left out: " in result.stdout
    assert demo.api("GET", scan, token).ok["price"] == euros(199)

    demo.stop()
    price_list.write_bytes(price_list.read_bytes().replace(b"1,99", b"1,49"))
    assert "0 added, 1 changed" in demo.run("catalog", "import", price_list, "--shop", shop["id"]).stdout
    assert demo.start().api("GET", scan, token).ok["price"] == euros(149)


def test_an_import_that_cannot_work_says_why(demo, price_list):
    unknown = demo.run("catalog", "import", price_list, "--shop", "12345678903")
    assert unknown.returncode == 1
    assert "shop" in unknown.stderr
    price_list.write_text("a,b\nx,y\n")
    unreadable = demo.run("catalog", "import", price_list, "--shop", demo.own_shop(demo.sign_in("shop"))["id"])
    assert unreadable.returncode == 1
    assert "column" in unreadable.stderr


def test_two_servers_that_share_their_files_import_through_either(postgres, price_list):
    with Korzo("--demo", database=postgres) as first, Korzo(database=postgres, serving=False) as second:
        second.data.mkdir()
        (second.data / "files").symlink_to(first.data / "files")
        token = first.sign_in("shop")
        path = f"/shops/{first.own_shop(token)['id']}/catalog"
        for korzo in [first, second.start()] * 3:
            assert korzo.api("POST", path, token, body=price_list.read_bytes()).ok["status"] == "live"


def test_the_memory_of_an_import_goes_back_to_the_system():
    rows = "".join(f"{'Čokolada s lješnjacima ' * 8}{number},S{number},1.00\n" for number in range(30_000))
    with Korzo("--demo") as korzo:
        owner = korzo.sign_in("shop")
        path, before = f"/shops/{korzo.own_shop(owner)['id']}/catalog", memory(korzo.process, "RssAnon")
        assert korzo.api("POST", path, owner, body=f"name,sku,price\n{rows}".encode()).ok["products"] == 30_000
        # The writer's cache of pages stays, and takes 8 MB.
        eventually(lambda: memory(korzo.process, "RssAnon") < before + (20_000 << 10))
