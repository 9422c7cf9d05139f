"""A server that admits only those who have one of its operator's codes."""

import asyncio

import pytest

from arboretum_client import sdk
from arboretum_server.accounts import keys
from arboretum_server.links import Links
from arboretum_server.notation.refusals import InvalidName
from arboretum_server.policy import DAY, HOUR, Policy, RegistrationMode
from arboretum_server.refusals import NameTaken, RegistrationClosed, TooLarge, WrongCode
from arboretum_server.store.errors import RateLimited, StoreUnavailable
from tests.server.maintenance.stock import back_up, check, restore
from tests.support.stores import open_features

A = "\N{CYRILLIC SMALL LETTER A}"


@pytest.fixture
def policy():
    return Policy(registration=RegistrationMode.INVITE)


async def new_code(features, uses=1, lifetime=None):
    codes = features.registration.codes
    return codes.written((await codes.issue(uses, lifetime)).id)


async def register(features, name, code, token=None, address="192.0.2.1"):
    return await features.registration.register(name, token or sdk.new_token(), "", address, code)


async def states(features):
    return [(code.state, code.used) for code in await features.registration.codes.every()]


async def test_without_a_code_nobody_registers_or_learns_which_names_are_taken(features, clock):
    code = await new_code(features)
    ana = await features.accounts.get(await register(features, "ana", code))
    assert (ana.admitted_by, ana.registered) == (f"code:{code[:5]}", clock.now)
    for name in ("ana", "ben"):
        with pytest.raises(RegistrationClosed, match="only with a code"):
            await register(features, name, " ")
        with pytest.raises(WrongCode, match="used up"):
            await register(features, name, code)


async def test_a_code_can_be_checked_first_which_spends_only_a_wrong_guess(features):
    code, require = await new_code(features), features.registration.require_code
    await require(code, "192.0.2.1")
    await register(features, "ana", code)
    with pytest.raises(WrongCode, match="used up"):
        await require(code, "192.0.2.1")
    for _ in range(20):
        with pytest.raises(WrongCode, match="isn't a registration code"):
            await require("guess", "192.0.2.1")
    for text in ("guess", await new_code(features)):
        with pytest.raises(RateLimited):
            await require(text, "192.0.2.1")


async def test_a_code_is_read_however_it_is_written_but_only_whole(features):
    code = await new_code(features, uses=None)
    link = Links("https://club.example").registration(code)
    misread = code.replace("0", "O").replace("1", "l")
    for n, text in enumerate((code.upper(), code.replace("-", " "), misread, link, f"<{link}>.")):
        await register(features, f"player{n}", text)
    for text in (code[:5], code[:-1], code + "x", "\N{DECIDUOUS TREE}", "#code=", "x" * 100_000):
        with pytest.raises(WrongCode, match="isn't a registration code"):
            await register(features, "ben", text)
    assert await states(features) == [("open", 5)]


async def test_a_code_expires_and_can_be_withdrawn_by_its_id_or_whole(features, clock):
    brief = await new_code(features, 5, DAY)
    clock.now += DAY - 1
    await register(features, "ana", brief)
    clock.now += 1
    with pytest.raises(WrongCode, match="has expired"):
        await register(features, "ben", brief)
    for length in (5, None):
        clock.now += 1
        code = await new_code(features)
        await features.registration.codes.withdraw(code[:length])
        with pytest.raises(WrongCode, match="was withdrawn"):
            await register(features, "ben", code)
    assert await states(features) == [("expired", 1), ("withdrawn", 0), ("withdrawn", 0)]
    with pytest.raises(WrongCode, match="no code of this server's"):
        await features.registration.codes.withdraw("uuuuu")
    with pytest.raises(TooLarge):
        await features.registration.codes.issue(1, None, "x" * 201)


async def test_uses_are_counted_exactly_across_servers(features, other_server, redis):
    code, names = await new_code(features, uses=7), [f"player{n + 20}" for n in range(40)]
    tries = [register((features, other_server)[n % 2], name, code) for n, name in enumerate(names)]
    results = await asyncio.gather(*tries, return_exceptions=True)
    refused = [n for n, got in zip(names, results, strict=True) if isinstance(got, WrongCode)]
    assert len(refused) == 33
    assert await states(features) == [("used", 7)]
    # Those who came too late have left nothing behind.
    assert len(set(redis.scan_iter(keys.account.glob))) == 7
    another = await new_code(features, uses=None)
    await asyncio.gather(*(register(features, name, another) for name in refused))


async def test_a_retry_spends_no_second_use(features, other_server):
    code, token = await new_code(features), sdk.new_token()
    tries = [register(server, "ana", code, token) for server in (features, other_server) * 8]
    assert len(set(await asyncio.gather(*tries))) == 1
    assert await states(features) == [("used", 1)]


async def test_a_retry_finishes_what_a_failure_cut_short(features, other_server, monkeypatch):
    async def fail(*_):
        raise StoreUnavailable

    code, token = await new_code(features), sdk.new_token()
    monkeypatch.setattr(features.accounts, "update", fail)
    with pytest.raises(StoreUnavailable):
        await register(features, "ana", code, token)
    ana = await register(other_server, "ana", code, token)
    assert (await other_server.authentication.by_token(token)).person == ana
    assert await states(features) == [("used", 1)]


async def test_a_refused_name_spends_no_use_even_for_a_moment(features):
    ana = await register(features, "anna", await new_code(features))
    await features.registration.rename(ana, "ana")
    code, names = await new_code(features), ["ANA", f"{A}na", "anna", "O5"] * 3
    tries = [register(features, name, code) for name in (*names, "ben")]
    *refused, ben = await asyncio.gather(*tries, return_exceptions=True)
    assert all(isinstance(error, NameTaken | InvalidName | WrongCode) for error in refused)
    assert ben == await features.accounts.find("ben")


async def test_guesses_run_out_and_then_a_right_one_cant_be_told(features, clock):
    code = await new_code(features, uses=None)
    for n in range(25):  # Right codes don't count.
        await register(features, f"player{n + 20}", code)
    for _ in range(20):
        with pytest.raises(WrongCode):
            await register(features, "eve", "guess")
    refusals = set()
    for guess in ("guess", code):
        with pytest.raises(RateLimited) as refusal:
            await register(features, "eve", guess)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1
    await register(features, "ben", code, address="192.0.2.2")
    clock.now += HOUR // 20
    await register(features, "eve", code)


async def test_a_repeat_succeeds_after_a_rename_and_once_the_server_has_closed(features, redis_url):
    async with open_features(redis_url) as before:
        ana = await register(before, "ana", "An open server ignores this", token := sdk.new_token())
    await features.registration.rename(ana, "Anabel", by_operator=True)
    for name, code in (("ana", ""), ("ana", "wrong"), ("Anabel", "")):
        assert await register(features, name, code, token) == ana


async def test_codes_and_their_uses_outlive_a_restore(features, redis, redis_url, clock, policy):
    code = await new_code(features, uses=2)
    await register(features, "ana", code)
    backup = await asyncio.to_thread(back_up, redis_url)
    redis.flushall()
    assert await asyncio.to_thread(restore, redis_url, backup) == []
    async with open_features(redis_url, clock, policy=policy) as restored:
        await register(restored, "ben", code)
        with pytest.raises(WrongCode, match="used up"):
            await register(restored, "cam", code)
    redis.hset(keys.registration_codes(), "k3x9a", b"\xff")
    assert [each.what for each in await asyncio.to_thread(check, redis_url)] == ["it can't be read"]
