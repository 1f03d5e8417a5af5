"""A stamp card in Wallet, from real purchases: read by others' code, and updated through stand-ins."""

import json

from support.pass_readers import by_all, by_edutap
from support.program import euros
from support.wallet_stand_ins import Device
from test_passes import town

BREAD = {"code": "9521000000018", "quantity": 1}


def test_the_card_in_both_wallets_follows_stamps_a_coupon_a_return_and_new_terms(tmp_path, chain, database):
    with town(tmp_path, chain, database) as (korzo, apns, google):
        owner, shopper = korzo.sign_in("shop"), korzo.sign_in("shopper")
        shop = korzo.own_shop(owner)
        home = f"/shops/{shop['id']}"
        terms = {"isOn": True, "stamps": 2, "leastPurchase": euros(100), "reward": euros(50), "stampsPerDay": 9}
        assert korzo.api("PUT", f"{home}/stamp-scheme", owner, terms).ok
        assert korzo.api("POST", f"{home}/visits", shopper, {"doorCode": shop["doorCode"]}).ok

        def buy():
            order = {"lines": [BREAD], "expectedTotal": euros(159)}
            return korzo.api("POST", f"{home}/purchases", shopper, order).ok["id"]

        def bring_back(purchase):
            lines = {"lines": [{"line": 0, "quantity": 1}]}
            assert korzo.api("POST", f"{home}/sales/{purchase}/returns", owner, lines).ok

        def after_push(count, balance):
            assert apns.wait_for(count)[-1].path == device.push_path
            assert (device.changed(), device.fetch(), device.fetch()) == ([card], 200, 304)
            google.wait_until(lambda: balance in json.dumps([one["header"] for one in google.objects.values()]))
            fields = by_all(device.pkpass, chain / "root.pem")["en"]["fields"]
            assert (fields["balance"]["value"], fields["balance"]["alert"]) == (balance, f"Stamps: {balance}")
            return fields

        first = buy()
        card = korzo.api("GET", f"{home}/stamp-card", shopper).ok["id"]
        passes = korzo.api("GET", f"/store-cards/{card}", shopper).ok
        for path in passes["applePass"], passes["googlePass"]:
            assert korzo.api("GET", path, owner).status == 404
        device = Device(korzo, korzo.api("GET", passes["applePass"], shopper))
        assert (device.register(), device.changed()) == (201, [card])
        assert korzo.api("GET", passes["googlePass"], shopper).status == 303
        assert [one["genericType"] for one in google.objects.values()] == ["GENERIC_OTHER"]
        said = by_edutap(device.pkpass)
        assert said.storeCard is not None and said.logoText == shop["name"]
        read = by_all(device.pkpass, chain / "root.pem")
        assert [one["fields"]["balance"]["value"] for one in read.values()] == ["1 of 2", "1 od 2"]

        second = buy()
        assert after_push(1, "0 of 2")["detail.coupon0"]["value"].startswith("€0.50, until ")
        bring_back(second)
        assert "detail.coupon0" not in after_push(2, "1 of 2")
        bring_back(first)
        after_push(3, "0 of 2")
        assert korzo.api("PUT", f"{home}/stamp-scheme", owner, terms | {"stamps": 8}).ok
        after_push(4, "0 of 8")
