"""Plain `dbt build` on the example, and its singular tests."""

from decimal import Decimal

import pytest
import yaml

from example.expected import expected_tables
from example.shop import MARTS, new_shop, stored_tables


@pytest.fixture(scope="module")
def shop(new_project):
    shop = new_shop(new_project)
    shop.succeed("--warn-error", "build")
    return shop


@pytest.mark.parametrize("name", MARTS)
def test_rows_equal_those_computed_from_the_seeds(shop, name):
    assert shop.database.rows(name) == expected_tables()[name]


def test_a_charge_delivered_on_two_days_is_taken_once(shop):
    assert ("00001", Decimal("900.00")) in shop.database.rows("account_balances", "account_id, balance")


def test_a_second_build_changes_nothing(shop):
    before = stored_tables(shop.database)
    outcome = shop.succeed("build")
    assert {outcome.message(name) for name in MARTS} == {"nothing to do"}
    assert stored_tables(shop.database) == before


@pytest.mark.engine_neutral
def test_singular_tests_fail_when_they_should(new_project):
    shop = new_shop(new_project)
    read_by_the_tests = ["+payments", "+monthly_sales"]
    shop.succeed("build", "--select", *read_by_the_tests, "--exclude-resource-type", "test", run_date="2026-01-05")

    properties = yaml.safe_load((shop.folder / "models/marts/_marts.yml").read_text())
    orders = next(model for model in properties["models"] if model["name"] == "orders")
    orders["data_tests"].remove("twice.idempotent")
    shop.write_yaml("models/marts/_marts.yml", properties)
    schema = shop.database.schema
    shop.database.sql(f"insert into {schema}.payments select * from {schema}.payments where invoice_id = '000001'")
    shop.database.sql(f"update {schema}.orders set status = 'refunded' where order_id = '000001'")

    outcome = shop.dbt("test", "--select", "test_type:singular")

    assert {name: result.failures for name, result in outcome.results.items() if result.status == "fail"} == {
        "idempotent_models_are_run_twice": 1,
        "payments_are_charged_once": 1,
        "monthly_sales_add_up_to_orders": 1,
    }
