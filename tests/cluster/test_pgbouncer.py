from tests.support.racers import LiveRace
from tests.support.services import PgBouncer, Redis


def test_a_site_migrates_and_races_behind_pgbouncer(request, postgres, start_site):
    postgres.new_database("pooled")
    pooler, redis = PgBouncer(postgres).start(), Redis().start()
    request.addfinalizer(redis.stop)
    request.addfinalizer(pooler.stop)
    site = start_site(env={"DATABASE_URL": pooler.url("pooled"), "REDIS_URL": redis.url})
    race = LiveRace([site])
    site.skip(120)  # Or their clears would be too quick to be ranked.
    race.finish()
    assert "Stop it first" in site.manage("restore", "any file", check=False).stderr
    assert "Traceback" not in site.log
