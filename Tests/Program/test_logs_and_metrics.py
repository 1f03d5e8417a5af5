from datetime import datetime

import pytest
from support.program import DEMO_PASSWORD, Korzo, euros
from support.waiting import eventually, live_topics
from support.watching import METRICS_TOKEN, WITH_METRICS, Metrics, log_entries

TRANSFER = {"to": "driver@demo.test", "amount": euros(100), "note": "a private note"}


@pytest.mark.parametrize("format", ["logfmt", "json"])
def test_each_request_has_a_line_with_its_id_and_none_of_its_values(format):
    with Korzo("--demo", "--log-requests", "--log-format", format, env=WITH_METRICS) as korzo:
        token = korzo.sign_in("shopper")
        paid = korzo.api("POST", "/transfers", token, TRANSFER, key="a-private-key")
        replies = [
            paid,
            korzo.api("GET", f"/transfers/{paid.ok['id']}?q=a-private-query", token),
            korzo.request("GET", "/a-private-path%0Alevel=error"),
        ]
        Metrics(korzo)
        korzo.stop()

        entries = log_entries(korzo, format)
        assert all(datetime.fromisoformat(entry["time"]) and entry["level"] == "info" for entry in entries)
        by_id = {entry["request"]: (entry["route"], entry["status"]) for entry in entries if "request" in entry}
        assert [by_id[reply.headers["X-Request-Id"]] for reply in replies] == [
            ("POST /api/v1/transfers", "200"),
            ("GET /api/v1/transfers/{transfer}", "200"),
            ("none", "404"),
        ]
        private = [token, DEMO_PASSWORD, METRICS_TOKEN, paid.ok["id"], "private", "demo.test", "127.0.0.1"]
        assert [value for value in private if value in str(entries)] == []


@pytest.mark.parametrize("format", ["logfmt", "json"])
def test_quotes_and_line_breaks_in_a_value_stay_in_their_field(format, tmp_path):
    folder = tmp_path / 'a "č" b=c\nlevel=error'
    with Korzo("--log-format", format, "--backup-folder", folder) as korzo:
        eventually(lambda: "backed up" in korzo.log)
        assert korzo.request("GET", "/healthz").status == 200
        korzo.stop()
        entries = log_entries(korzo, format)
        assert [(entry["level"], entry["message"]) for entry in entries] == [
            ("info", "backed up"),
            ("info", "stopping"),
        ]
        assert entries[0]["file"] == str(next(folder.iterdir())).replace("\n", " ")


@pytest.mark.parametrize(("flags", "is_believed"), [([], False), (["--trusted-proxy", "127.0.0.1"], True)])
def test_only_a_trusted_proxy_chooses_the_id(flags, is_believed):
    with Korzo(*flags) as korzo:

        def is_kept(sent):
            return korzo.request("GET", "/healthz", headers={"X-Request-Id": sent}).headers["X-Request-Id"] == sent

        assert is_kept("0f8fad5b-d9cb-469f-a165-70867728950e") == is_believed
        assert not any(map(is_kept, ["short", "a" * 65, 'with "quotes" in it', "someone@example.com"]))


def test_metrics_are_there_only_with_the_setting_and_only_for_its_token():
    def status(korzo, token):
        return korzo.request("GET", "/metrics", headers={"Authorization": f"Bearer {token}"} if token else {}).status

    with Korzo() as korzo:
        assert status(korzo, METRICS_TOKEN) == 404
    with Korzo("--demo", env=WITH_METRICS) as korzo:
        tokens = [None, METRICS_TOKEN[:-1], korzo.sign_in("admin"), METRICS_TOKEN]
        assert [status(korzo, token) for token in tokens] == [401, 401, 401, 200]


def test_metrics_count_by_route_and_status(database):
    with Korzo("--demo", env=WITH_METRICS, database=database) as korzo:
        token = korzo.sign_in("shopper")
        paid = [korzo.api("POST", "/transfers", token, TRANSFER).ok["id"] for _ in range(3)]
        assert korzo.api("POST", "/transfers", json=TRANSFER).status == 401
        assert korzo.api("GET", f"/transfers/{paid[0]}", token).ok
        assert korzo.request("GET", "/a-private-path").status == 404
        with live_topics(korzo, token):
            metrics = Metrics(korzo)

    route = {"method": "POST", "route": "/api/v1/transfers"}
    assert [metrics("korzo_http_requests_total", **route, status=status) for status in ["200", "401"]] == [3, 1]
    assert metrics("korzo_http_requests_total", route="", status="404") == 1
    buckets = metrics.values("korzo_http_request_duration_seconds_bucket", **route)
    assert (
        buckets == sorted(buckets) and buckets[-1] == metrics("korzo_http_request_duration_seconds_count", **route) == 4
    )
    gauges = ["korzo_database_up", "korzo_live_connections", "korzo_payments_paused"]
    assert [*map(metrics, gauges), metrics("korzo_jobs", state="failed")] == [1, 1, 0, 0]
    own = ["korzo_disk_free_bytes", "process_resident_memory_bytes", "process_cpu_seconds_total", "process_open_fds"]
    assert all(metrics(name) > 0 for name in own)
    assert paid[0] not in metrics.text and "private" not in metrics.text


def test_a_request_refused_before_its_body_is_counted_and_has_an_id():
    with Korzo("--demo", env=WITH_METRICS) as korzo:
        reply = korzo.api("POST", "/transfers", korzo.sign_in("shopper"), body=bytes(1 << 20))
        assert reply.status == 413 and reply.headers["X-Request-Id"]
        assert Metrics(korzo)("korzo_http_requests_total", status="413") == 1


def test_a_scan_is_logged_and_counted_once_whether_or_not_it_is_known():
    with Korzo("--demo", "--log-requests", "--log-format", "json", env=WITH_METRICS) as korzo:
        owner = korzo.sign_in("shop")
        shop = f"/shops/{korzo.own_shop(owner)['id']}"
        assert korzo.api("POST", f"{shop}/catalog", owner, body=b"name,sku,price\nSalt,S1,1.00\n").ok
        replies = [korzo.api("GET", f"{shop}/scan/{code}", owner) for code in ["S1", "S2"]]
        metrics = Metrics(korzo)
        korzo.stop()
        entries = log_entries(korzo, "json")

    route = "/api/v1/shops/{shop}/scan/{code}"
    assert [metrics("korzo_http_requests_total", route=route, status=status) for status in ["200", "404"]] == [1, 1]
    logged = [(entry["request"], entry["status"]) for entry in entries if entry.get("route") == f"GET {route}"]
    assert logged == [(reply.headers["X-Request-Id"], str(reply.status)) for reply in replies]
