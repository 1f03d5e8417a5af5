import socket

import pytest
from support.program import Korzo, run

SECRET = "hunter2-secret"


def refusal(tmp_path, *flags, env=None):
    """What a start that must fail says. It may leave nothing behind."""
    result = run("serve", "--data", tmp_path / "data", *flags, env={"KORZO_LISTEN": "127.0.0.1:0"} | (env or {}))
    assert (result.returncode, result.stdout) == (1, "")
    assert not (tmp_path / "data").exists()
    assert SECRET not in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("database", f"mysql://korzo:{SECRET}@localhost/korzo", "postgres://"),
        ("listen", "8080", "HOST:PORT"),
        ("listen", "::1:8080", "[::1]:8080"),
        ("listen", "127.0.0.1:65536", "0 to 65535"),
        ("public-url", "korzo.example.com", "https://"),
        ("public-url", "https://example.com/korzo", "no path"),
        ("currency", "EUO", "ISO 4217"),
        ("money", "fake", "test or real"),
        ("time-zone", "Europe/Lubljana", "Europe/Ljubljana"),
        ("smtp-url", f"imap://town:{SECRET}@localhost", "smtps://"),
        ("smtp-url", f"smtp://town:{SECRET}@localhost", "Also set mail-from"),
        ("mail-from", "town", "town@example.com"),
        ("twilio-account", SECRET, "32 hexadecimal digits"),
        ("twilio-token", SECRET, "Also set twilio-account and twilio-from"),
        ("trusted-proxy", "10.0.0.0/8", "IP addresses"),
        ("without", "ledger", "scan-and-go or deliveries or"),
        ("demo", "maybe", "true or false"),
        ("no-rate-limits", "true", "--demo"),
    ],
)
def test_a_wrong_setting_stops_start_up_with_its_name_its_origin_and_the_fix(name, value, fix, tmp_path):
    message = refusal(tmp_path, f"--{name}={value}")
    assert f"{name} (from the flag --{name}): " in message
    assert fix in message


def test_an_unknown_variable_is_named_with_the_nearest_setting(tmp_path):
    message = refusal(tmp_path, env={"KORZO_TWILO_TOKEN": SECRET})
    assert "the variable KORZO_TWILO_TOKEN" in message
    assert "Did you mean twilio-token?" in message


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        (f"smpt_url = smtp://town:{SECRET}@localhost", "Did you mean smtp-url?"),
        (f"postgres://korzo:{SECRET}@localhost/korzo?sslmode=require", "name = value"),
        (SECRET.replace("2", ""), "name = value"),
        (f'twilio-token = "{SECRET}', "quote is not closed"),
        ("currency = GBP", "line 2. Keep one"),
    ],
)
def test_a_wrong_line_of_the_file_is_named_and_not_quoted(line, fix, tmp_path):
    (tmp_path / "town.conf").write_text(f"# Our town\r\ncurrency = EUR\r\n{line}\r\n")
    message = refusal(tmp_path, "--config", tmp_path / "town.conf")
    assert "town.conf, line 3" in message
    assert fix in message
    assert "hunter" not in message


def test_a_taken_port_stops_start_up(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(tmp_path, "--listen", f"127.0.0.1:{taken.getsockname()[1]}")


def test_a_second_server_does_not_share_the_port_of_the_first(tmp_path):
    with Korzo() as first:
        assert "already in use" in refusal(tmp_path, "--listen", first.url.removeprefix("http://"))


@pytest.mark.parametrize(
    "saved",
    [
        b"public-url = https://file.example",
        b"\xef\xbb\xbf# Na\xc5\xa1 grad\r\n\r\n  Public_URL\t=\t'https://file.example/'  # the proxy\r\n",
        b'; from the shell\nexport KORZO_PUBLIC_URL="HTTPS://File.Example:443"\nmoney=\n',
        "public-url=https://file.example\r\n".encode("utf-16"),
    ],
)
def test_the_file_is_read_as_people_save_it(saved):
    with Korzo(serving=False) as korzo:
        korzo.data.mkdir()
        (korzo.data / "korzo.conf").write_bytes(saved)
        assert "People reach it at https://file.example\n" in korzo.start().log


@pytest.mark.parametrize(("flags", "winner"), [([], "variable"), (["--public-url", "https://flag.example"], "flag")])
def test_flags_win_over_variables_and_those_over_the_file(flags, winner, tmp_path):
    (tmp_path / "town.conf").write_text("public-url = https://file.example")
    env = {"KORZO_CONFIG": str(tmp_path / "town.conf"), "KORZO_PUBLIC_URL": "https://variable.example"}
    with Korzo(*flags, env=env) as korzo:
        assert f"People reach it at https://{winner}.example\n" in korzo.log


def test_currency_and_money_are_fixed_when_the_database_is_made(database):
    with Korzo("--currency", "gbp", "--money", "real", database=database) as korzo:
        korzo.stop()
        for flag, kept in [("--currency=EUR", "made for GBP"), ("--money=test", "made for real money")]:
            result = korzo.run("serve", "--listen=127.0.0.1:0", flag)
            assert result.returncode == 1
            assert kept in result.stderr
        korzo.flags = []
        assert "0.00 GBP" in korzo.start().run("ledger", "verify").stdout


def test_one_server_has_a_folder_at_a_time():
    with Korzo() as korzo:
        second = korzo.run("serve", "--listen=127.0.0.1:0")
        assert second.returncode == 1
        assert "Another Korzo is using" in second.stderr
        assert (korzo.data / "control.sock").is_socket()


def test_a_feature_that_is_off_leaves_no_trace_and_keeps_its_data():
    with Korzo("--demo", "--without", "scan_and_go, Back-Office") as korzo:
        paths = korzo.api("GET", "/openapi.json").ok["paths"]
        assert not [path for path in paths if "scan" in path or "purchases" in path]
        assert [korzo.request("GET", page).status for page in ["/scan", "/office", "/wallet"]] == [404, 404, 303]
        assert "/enter/" not in korzo.request("GET", "/demo").text
        korzo.stop()
        korzo.flags = []
        assert "Ajvar" in korzo.start().request("GET", "/demo").text


def test_it_listens_on_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback address")
    with Korzo("--demo", "--listen", "[::1]:0") as korzo:
        assert korzo.url.startswith("http://[::1]:")
        assert korzo.request("GET", "/healthz").status == 200
