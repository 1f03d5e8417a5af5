"""The Debian package, made from the program under test and unpacked into a folder."""

import gzip
import os
import re
import stat
import subprocess
from pathlib import Path

import pytest
from support.program import BINARY, PATIENCE, Korzo, environment, run
from support.toolchain import REPOSITORY


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=5 * PATIENCE, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    script, quickly = REPOSITORY / "scripts" / "make-package", environment({"DPKG_DEB_COMPRESSOR_TYPE": "none"})
    return Path(output(script, BINARY, tmp_path_factory.mktemp("a package"), env=quickly).strip())


@pytest.fixture(scope="module")
def root(package):
    output("dpkg-deb", "--raw-extract", package, package.parent / "root")
    return package.parent / "root"


def stand_ins(folder, **bodies):
    """An environment whose commands of these names are those shell scripts."""
    for name, body in bodies.items():
        (script := folder / name.replace("_", "-")).write_text(f"#!/bin/sh\n{body}\n")
        script.chmod(0o755)
    return environment({"PATH": f"{folder}:{os.environ['PATH']}"})


def test_it_holds_these_files_and_no_folder_of_data(package, root):
    rows = [line.split(maxsplit=5) for line in output("dpkg-deb", "--contents", package).splitlines()]
    assert {row[1] for row in rows} == {"root/root"}
    assert {row[0] for row in rows if row[0][0] == "d"} == {"drwxr-xr-x"}
    assert not (root / "var").exists()
    assert {row[5][1:]: row[0] for row in rows if row[0][0] != "d" and "copyright." not in row[5]} == {
        "/etc/korzo/korzo.conf": "-rw-r-----",
        "/usr/bin/korzo": "-rwxr-xr-x",
        "/usr/lib/korzo/korzo": "-rwxr-xr-x",
        "/usr/lib/systemd/system/korzo.service": "-rw-r--r--",
        "/usr/share/bash-completion/completions/korzo": "-rw-r--r--",
        "/usr/share/doc/korzo/copyright": "-rw-r--r--",
        "/usr/share/fish/vendor_completions.d/korzo.fish": "-rw-r--r--",
        "/usr/share/man/man1/korzo.1.gz": "-rw-r--r--",
        "/usr/share/zsh/vendor-completions/_korzo": "-rw-r--r--",
    }
    assert (root / "DEBIAN/conffiles").read_text() == "/etc/korzo/korzo.conf\n"
    assert gzip.decompress((root / "usr/share/man/man1/korzo.1.gz").read_bytes()).decode() == run("manual").stdout
    for name in ["postinst", "prerm", "postrm"]:
        assert stat.S_IMODE((root / "DEBIAN" / name).stat().st_mode) == 0o755
        output("sh", "-n", root / "DEBIAN" / name)


def test_it_names_its_version_and_what_it_needs(package):
    def field(name):
        return output("dpkg-deb", "--field", package, name).strip()

    assert f"{field('Package')} {field('Version')}\n" == run("--version").stdout
    assert package.name == f"korzo_{field('Version')}_{output('dpkg', '--print-architecture').strip()}.deb"
    # Debian 13 has renamed some libraries with t64.
    needed = {re.sub(r"t64$", "", one.split()[0]) for one in field("Depends").split(", ")}
    assert needed >= {"tzdata", "ca-certificates", "adduser", "libc6", "libpq5", "libsqlite3-0", "libcurl4"}
    assert any(name.startswith("libzint") for name in needed)
    assert not any(name.endswith("-dev") for name in needed)


def test_its_program_runs_the_demo_from_another_folder(root, tmp_path):
    with Korzo("--demo", serving=False) as korzo:
        # The launcher's first argument is the program that it stands in for.
        korzo.launcher = ["sh", "-c", 'cd "$0" && own=$1 && shift 2 && exec "$own" "$@"', tmp_path]
        korzo.launcher.append(root / "usr/bin/korzo")
        korzo.start()
        assert Path(f"/proc/{korzo.process.pid}/exe").resolve() == (root / "usr/lib/korzo/korzo").resolve()
        assert korzo.balance(korzo.sign_in("shopper")) == 20_000
        style = re.search(r'href="(/[^"]+\.css[^"]*)"', korzo.request("GET", "/demo").text)[1]
        assert korzo.request("GET", style).status == 200


def test_no_installation_is_made_until_the_money_is_chosen(root, tmp_path):
    shipped = (root / "etc/korzo/korzo.conf").read_text().replace("= /var/", f"= {tmp_path}/var/")
    (settings := tmp_path / "korzo.conf").write_text(shipped)
    create = ["admin", "create", "--login", "you@example.com"]
    for command in [["serve", "--listen=127.0.0.1:0"], create]:
        result = run(*command, "--config", settings, input="long enough\n")
        assert result.returncode == 1 and re.search("money.*test.*real", result.stderr)
    assert not (tmp_path / "var").exists()

    settings.write_text(shipped.replace("money = undecided", "money = real"))
    assert run(*create, "--config", settings, input="long enough\n").returncode == 0
    assert "made for real money" in run("serve", "--config", settings, "--money=test", "--listen=127.0.0.1:0").stderr
    assert (tmp_path / "var/lib/korzo/korzo.db").exists()


@pytest.mark.parametrize(
    ("user", "own", "used"),
    [("korzo", {}, "/etc/korzo/korzo.conf"), ("korzo", {"KORZO_CONFIG": "mine"}, "mine"), ("ana", {}, "")],
)
def test_only_the_services_user_gets_its_settings_unasked(root, tmp_path, user, own, used):
    for folder in ["bin", "lib/korzo"]:
        (tmp_path / folder).mkdir(parents=True)
    stand_ins(tmp_path / "lib/korzo", korzo='echo "$KORZO_CONFIG|$1"')
    env = stand_ins(tmp_path / "bin", id=f"echo {user}", korzo=(root / "usr/bin/korzo").read_text())
    assert output("korzo", "two words", env=env | own) == f"{used}|two words\n"


def test_systemd_takes_the_unit_and_finds_it_confined(root, tmp_path):
    shipped = (root / "usr/lib/systemd/system/korzo.service").read_text()
    assert "\nExecStart=/usr/lib/korzo/korzo serve --config /etc/korzo/korzo.conf\n" in shipped
    (tmp_path / "korzo").symlink_to(root / "usr/lib/korzo/korzo")
    (unit := tmp_path / "korzo.service").write_text(shipped.replace("/usr/lib/korzo/", f"{tmp_path}/"))
    # A mistyped line is only a warning, unless errors are counted this way.
    output("systemd-analyze", "verify", "--man=no", "--recursive-errors=no", unit)
    rating = output("systemd-analyze", "security", "--offline=true", unit)
    assert float(re.search(r"Overall exposure level for korzo.service: ([\d.]+)", rating)[1]) <= 2


def calls(root, folder, script, *args):
    """What a maintainer script does where systemd runs. Its only commands are stand-ins that find nothing."""
    names = ["getent", "adduser", "install", "dpkg_statoverride", "systemctl", "deb_systemd_invoke", "rm"]
    body = f'echo "${{0##*/}} $*" >>{folder}/calls; [ "$1" != passwd ] && [ "$1" != --list ]'
    stand_ins(folder, **dict.fromkeys(names, body))
    (folder / "calls").write_text("")
    text = (root / "DEBIAN" / script).read_text().replace("/run/systemd/system", str(folder))
    output("/bin/sh", "-c", text, script, *args, env={"PATH": str(folder)})
    return (folder / "calls").read_text().splitlines()


def test_installing_keeps_the_settings_private_and_restarts_only_a_server_that_runs(root, tmp_path):
    done = calls(root, tmp_path, "postinst", "configure", "0.0.1")
    assert "dpkg-statoverride --update --add root korzo 640 /etc/korzo/korzo.conf" in done
    assert [call for call in done if "systemctl" in call or "systemd" in call] == [
        "systemctl daemon-reload",
        "deb-systemd-invoke try-restart korzo.service",
    ]
    assert calls(root, tmp_path, "prerm", "upgrade", "9.0.0") == []


def test_purging_stops_the_server_and_touches_no_data(root, tmp_path):
    assert calls(root, tmp_path, "prerm", "remove") == ["deb-systemd-invoke stop korzo.service"]
    done = calls(root, tmp_path, "postrm", "remove") + calls(root, tmp_path, "postrm", "purge")
    assert done and [call for call in done if "/var" in call] == []
