"""A name that was given up is kept from others for 30 days."""

import asyncio

import pytest

from arboretum_server.accounts import keys
from arboretum_server.policy import DAY
from arboretum_server.refusals import NameTaken
from arboretum_server.store.errors import RateLimited
from tests.server.maintenance.stock import back_up, check, reindex, restore
from tests.support.stores import open_features, register

A = "\N{CYRILLIC SMALL LETTER A}"


async def give_up(features, person, how, name="Dora"):
    if how == "deleted":
        await features.closing.delete(person, (await features.accounts.get(person)).name)
    else:
        await features.registration.rename(person, name, by_operator=how == "by the operator")


@pytest.mark.parametrize("how", ["renamed", "deleted", "by the operator"])
async def test_nobody_else_gets_it_or_its_like_for_30_days(features, clock, how):
    ana, ben = await register(features, "Anabel"), await register(features, "ben")
    await give_up(features, ana, how)
    clock.now += 29 * DAY
    for name in ("Anabel", "ANABEL", f"An{A}bel"):
        with pytest.raises(NameTaken, match="free again in 1 day"):
            await register(features, name)
        with pytest.raises(NameTaken):
            await features.registration.rename(ben, name)
    clock.now += DAY
    await features.registration.rename(ben, "Anabel")
    assert await features.accounts.find("anabel") == ben


async def test_its_owner_takes_it_back_unless_the_operator_took_it(features):
    ana = await register(features, "ana")
    await give_up(features, ana, "renamed")
    await features.registration.rename(ana, "ana")
    with pytest.raises(NameTaken):
        await register(features, "Dora")
    await give_up(features, ana, "by the operator")
    with pytest.raises(NameTaken):
        await features.registration.rename(ana, "Ana")
    assert await features.registration.held_names.release("ana")
    assert not await features.registration.held_names.release("ana")
    await features.registration.rename(ana, "Ana")


async def test_nobody_slips_in_while_it_is_given_up(features, other_server):
    async def snatch(name, given_up):
        while not given_up.done():
            with pytest.raises(NameTaken):
                await other_server.registration.rename(ben, name)

    ben = await register(features, "ben")
    for n, how in enumerate(["renamed", "deleted"] * 4):
        name = f"player{n + 20}"
        person = await register(features, name)
        given_up = asyncio.create_task(give_up(features, person, how, f"new-{name}"))
        await asyncio.gather(given_up, snatch(name, given_up), snatch(name.upper(), given_up))
    assert (await features.accounts.get(ben)).name == "ben"


async def test_one_account_holds_few_names_and_a_refused_change_costs_nothing(features, clock):
    eve, _ = await register(features, "eve"), await register(features, "ana")
    for n in range(5):
        with pytest.raises(NameTaken):
            await features.registration.rename(eve, f"{A}na")
        await features.registration.rename(eve, f"prize{n + 20}")
    with pytest.raises(RateLimited, match="5 in 30 days"):
        await features.registration.rename(eve, "wanted")
    await register(features, "wanted")
    await features.registration.rename(eve, "Dora", by_operator=True)
    clock.now += 6 * DAY
    await features.registration.rename(eve, "eve")


async def test_a_suggested_name_isnt_a_held_one(features):
    name = await features.registration.suggest_name("occasion")
    await give_up(features, await register(features, name), "deleted")
    assert await features.registration.suggest_name("occasion") != name


async def test_a_hold_outlives_a_restore_but_doesnt_show_the_name(
    features, redis, redis_url, clock
):
    ana, ben = await register(features, "Anabel"), await register(features, "Benedict")
    await give_up(features, ana, "renamed")
    await give_up(features, ben, "deleted")
    backup = await asyncio.to_thread(back_up, redis_url)
    redis.flushall()
    assert await asyncio.to_thread(restore, redis_url, backup) == []
    assert await asyncio.to_thread(reindex, redis_url) == []
    holds = list(redis.scan_iter(keys.held_name.glob))
    assert all(29 * DAY < redis.pttl(key) <= 30 * DAY for key in holds)
    stored = str([(key, redis.get(key)) for key in holds]).lower()
    assert not [word for word in ("anabel", "benedict", ana.account, ben.account) if word in stored]
    async with open_features(redis_url, clock) as restored:
        for name in ("Anabel", "Benedict"):
            with pytest.raises(NameTaken):
                await register(restored, name)
        await restored.registration.rename(ana, "Anabel")
    redis.set(holds[0], "junk")
    assert [each.what for each in await asyncio.to_thread(check, redis_url)] == ["it can't be read"]
